import { get } from "../api.js";
import { $, dataOf } from "../dom.js";
import { replay } from "../match/replayer.js";
import { pageData } from "../page-data.js";
import { withQuery } from "../query.js";
import { ask, busy, copyable, qrCode } from "../ui.js";

const data = pageData("match");
const { id, invite } = data.match;
let at = Number(new URLSearchParams(location.search).get("at")) || 0;
/** @type {number | undefined} */
let timer;

/**
 * Puts the move in the address after a pause, since browsers limit how often the address may change.
 * @param {number} version
 */
function onMove(version) {
  at = version;
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `?at=${at}`), 200);
}

$("#share").addEventListener("click", () =>
  busy($("#share"), async () => {
    const code = await qrCode(withQuery(`/matches/${id}/replay`, { at, invite }), "QR code of the link to this move");
    ask("Link to this move", [code, copyable(dataOf(code, "url"))], { confirm: "Close", cancel: false });
  }),
);

async function allEvents() {
  const events = [];
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {Answers["GET /v1/matches/{}/replay"]} */
    const page = await get(withQuery(`/v1/matches/${id}/replay`, { limit: 500, invite, cursor }));
    events.push(...page.events);
    cursor = page.next;
  } while (cursor);
  return events;
}

await replay(await allEvents(), data.options, { at, links: true, onMove });
