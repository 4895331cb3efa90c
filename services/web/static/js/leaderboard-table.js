// A leaderboard as a table.
import { h } from "./dom.js";
import { session } from "./page-data.js";
import { rating } from "./words.js";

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
          number("td", entry.rank),
          h(
            "td",
            {},
            h("a", { href: `/players/${entry.player_id}` }, h("bdi", {}, entry.name)),
            entry.bot && [" ", h("span", { class: "badge" }, "Bot")],
          ),
          number("td", h("strong", {}, rating(entry.rating))),
          counts("td", entry.played, entry.wins),
        ),
      ),
    ),
  );
}
