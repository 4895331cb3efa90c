// The page comes with its linked move. The rest of the match is loaded outwards from whichever move is shown.
import { get } from "../api.js";
import { $, dataOf, find } from "../dom.js";
import { follow } from "../feed.js";
import { drawFacts } from "../match/facts.js";
import { replay } from "../match/replayer.js";
import { createTimeline } from "../match/timeline.js";
import { pageData } from "../page-data.js";
import { withQuery } from "../query.js";
import { ask, busy, copyable, qrCode } from "../ui.js";

const EVENTS_AT_ONCE = 400;

const data = pageData("replay");
const { id, invite } = data.match;
const timeline = createTimeline(data.outline, data.match.start_version);
/** @type {{ move?: number, at?: number }} */
let place = {};
/** @type {number | undefined} */
let timer;
let loading = false;

/**
 * Puts the move in the address after a pause, since browsers limit how often the address may change.
 * @param {import("../match/timeline.js").Step} step
 */
function onStep({ first, last, move, isMove }) {
  place = isMove || first === 1 ? { move } : { at: last };
  find("#dossier")?.setAttribute("href", withQuery(`/matches/${id}/dossier`, place));
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", withQuery(location.pathname, place)), 200);
}

async function loadMissing() {
  if (loading) return;
  loading = true;
  try {
    for (;;) {
      const cursor = timeline.nextToLoad(replayer.current(), EVENTS_AT_ONCE);
      if (cursor === null) return;
      const { events } = await get(withQuery(`/v1/matches/${id}/replay`, { limit: EVENTS_AT_ONCE, invite, cursor }));
      if (!events.length) return;
      timeline.add(events);
      replayer.update();
    }
  } finally {
    loading = false;
  }
}

$("#share").addEventListener("click", () =>
  busy($("#share"), async () => {
    const title = place.move ? `Link to move ${place.move}` : "Link to this position";
    const code = await qrCode(withQuery(`/matches/${id}/replay`, { ...place, invite }), `QR code: ${title}`);
    ask(title, [code, copyable(dataOf(code, "url"))], { confirm: "Close", cancel: false });
  }),
);

timeline.add(data.events);
const replayer = await replay(timeline, data.options, { at: data.events.at(-1)?.version, links: true, onStep });
loadMissing();

/** @type {MatchEvent[]} */
const arrived = [];
follow(withQuery(`/v1/matches/${id}/feed`, { after: data.outline.length, include: "match", invite }), {
  /** @param {MatchEvent} event */
  onEvent(event) {
    arrived.push(event);
    if (!event.match) return;
    drawFacts(event.match);
    timeline.extend(arrived.splice(0));
    replayer.update();
    loadMissing();
  },
});
