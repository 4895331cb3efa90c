// The boards before and after, on a page that follows its match.
import { mountBoard } from "../boards/index.js";
import { $, fill, find, h } from "../dom.js";
import { follow } from "../feed.js";
import { refreshSoon } from "../live/refresh.js";
import { pageData } from "../page-data.js";
import { withQuery } from "../query.js";
import { seatName } from "../words.js";
import "../live/forms.js";

/** @type {Record<string, string>} */
const LINKS = { ArrowLeft: "a[rel=prev]", ArrowRight: "a[rel=next]" };

const data = pageData("dossier");
const { id, invite } = data.after;
follow(withQuery(`/v1/matches/${id}/feed`, { after: data.version, invite }), { onEvent: refreshSoon });

document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const link = LINKS[key] && find(LINKS[key]);
  if (link && target === document.body && !altKey && !metaKey) link.click();
});

for (const moment of /** @type {const} */ (["before", "after"])) {
  const match = data[moment];
  if (!match || !data.before) continue;
  const board = await mountBoard($(`#board-${moment}`), match, { tray: false });
  /** @param {unknown} _ @param {number} number */
  const seat = (_, number) =>
    h(
      "li",
      { class: "row" },
      board.mark(number),
      h("bdi", {}, seatName(match, number)),
      match.to_act.includes(number) && h("span", { class: "badge" }, "to play"),
      board.holdings(number),
    );
  if (match.start_version) fill($(`#seats-${moment}`), Array.from({ length: match.seats }, seat));
}

const list = $("#around .nearby");
list.scrollTop = $("[aria-current]", list).offsetTop - list.clientHeight / 2;
