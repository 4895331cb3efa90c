// A leaderboard as a table: established players by rank, then provisional ones with none.
import { get } from "./api.js";
import { h } from "./dom.js";
import { session } from "./page-data.js";
import { withQuery } from "./query.js";
import { rating } from "./words.js";

const MAX_PAGE = 1000;

/**
 * The first `count` entries in that order, and whether there are more.
 * @param {string} game
 * @param {boolean} bots
 * @param {number} count
 * @param {CallOptions} [options]
 */
export async function loadLeaders(game, bots, count, options) {
  const entries = [];
  let recomputing = false;
  for (const part of ["established", "provisional"]) {
    /** @type {Leaderboard | undefined} */
    let page;
    while (entries.length <= count && page?.next !== null) {
      const limit = Math.min(MAX_PAGE, count + 1 - entries.length);
      page = await get(
        withQuery(`/v1/leaderboards/${game}`, { [part]: true, bots, limit, cursor: page?.next }),
        options,
      );
      entries.push(...page.entries);
      recomputing = page.recomputing;
    }
  }
  return { entries: entries.slice(0, count), more: entries.length > count, recomputing };
}

/**
 * `brief` leaves out the counts.
 * @param {LeaderboardEntry[]} entries
 * @param {boolean} [brief]
 */
export function leaderboardTable(entries, brief = false) {
  /** @param {"th" | "td"} tag @param {Child} text @param {Attributes} [attributes] */
  const number = (tag, text, attributes) => h(tag, { class: "number", ...attributes }, text);
  /** @param {"th" | "td"} tag @param {Child[]} texts */
  const counts = (tag, ...texts) => !brief && texts.map((text) => number(tag, text));
  return h(
    "table",
    { class: "leaders-table" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        number("th", "#", { "aria-label": "Rank" }),
        h("th", {}, "Player"),
        number("th", "Rating"),
        counts("th", "Played", "Won"),
      ),
    ),
    h(
      "tbody",
      {},
      entries.map((entry) =>
        h(
          "tr",
          { class: entry.player_id === session.player?.id && "mine" },
          number("td", entry.provisional ? "–" : entry.rank),
          h(
            "td",
            {},
            h("a", { href: `/players/${entry.player_id}` }, h("bdi", {}, entry.name)),
            entry.bot && [" ", h("span", { class: "badge" }, "Bot")],
            entry.provisional && [" ", h("span", { class: "badge" }, "Provisional")],
          ),
          number("td", h("strong", {}, rating(entry.rating))),
          counts("td", entry.played, entry.wins),
        ),
      ),
    ),
  );
}
