import { get } from "../api.js";
import { lineChart } from "../chart.js";
import { $, fill, h } from "../dom.js";
import { gameName, pageData } from "../page-data.js";
import { withQuery } from "../query.js";
import { busy } from "../ui.js";
import { capitalise, dateTime, listed, ordinal, rating } from "../words.js";

const path = /** @type {const} */ (`/v1/players/${pageData("player").player.id}`);
/** @type {Record<string, string>} */
const MARKS = { staff_ruled: "Ruled on by staff", daily_limit: "Not rated: past the daily limit" };

/** @param {GameStats} stats */
async function gameCard({ game, played, wins, leaderboard }) {
  /** @param {string} name @param {Child} value */
  const figure = (name, value) => h("div", {}, h("dt", { class: "eyebrow" }, name), h("dd", {}, value));
  const points = (await get(withQuery(`${path}/ratings/${game}`, { limit: 200 }))).points.reverse();
  const chart = h("div");
  if (points.length) {
    const values = points.map((point) => point.rating);
    const fromStart = points[0].number === 1;
    const latest = points[points.length - 1];
    lineChart(chart, [{ values: fromStart ? [0, ...values] : values }], {
      label: `The rating after each match. It is now ${rating(latest.rating)}.`,
      ends: [fromStart ? "Start" : `Match ${points[0].number}`, `Match ${latest.number}`],
    });
  }
  return h(
    "section",
    { class: "card stack tight" },
    h("h2", {}, gameName(game)),
    h(
      "dl",
      { class: "figures" },
      figure("Rating", leaderboard ? rating(leaderboard.rating) : "None"),
      leaderboard &&
        figure("Rank", leaderboard.established_rank ? ordinal(leaderboard.established_rank) : "Provisional"),
      figure("Played", played),
      figure("Won", wins),
    ),
    chart,
  );
}

/** @param {PastMatch} match */
function pastMatch({ id, game, place, opponents, marks, ended_at: at, rating_before: before, rating_after: after }) {
  const change = before && after && after.rating - before.rating;
  return h(
    "li",
    {},
    h("span", { class: `place ${place === 1 ? "won" : ""}` }, place ? ordinal(place) : "–"),
    h(
      "div",
      { class: "grow" },
      h("a", { href: `/matches/${id}/replay` }, gameName(game)),
      opponents.length > 0 && [" against ", h("bdi", {}, listed(opponents.map(({ name }) => name ?? "somebody")))],
      h(
        "div",
        { class: "hint" },
        dateTime(at),
        marks.map((mark) => [" ", h("span", { class: "badge" }, MARKS[mark] ?? capitalise(mark))]),
      ),
    ),
    change !== null &&
      h(
        "span",
        { class: `badge ${change < 0 ? "bad" : "good"}`, title: "Change of rating" },
        `${change < 0 ? "" : "+"}${rating(change)}`,
      ),
  );
}

const list = h("ul", { class: "listing" });
/** @type {string | null} */
let cursor = null;

const askedStats = get(`${path}/stats`);

async function showMore() {
  const [page, { struck }] = await Promise.all([get(withQuery(`${path}/matches`, { limit: 20, cursor })), askedStats]);
  MARKS.struck = struck ? "Not rated: struck" : "Not rated: opponent struck";
  list.append(...page.matches.map(pastMatch));
  fill($("#history"), list.children.length ? list : h("p", { class: "muted" }, "No match has ended yet."));
  cursor = page.next;
  $("#more").hidden = !cursor;
}

$("#more").addEventListener("click", () => busy($("#more"), showMore));
const [stats] = await Promise.all([askedStats, showMore()]);
$("#struck").hidden = !stats.struck;
fill($("#games"), await Promise.all(stats.games.map(gameCard)));
