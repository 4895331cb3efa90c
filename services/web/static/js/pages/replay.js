// The page comes with its linked move. What is not needed to draw it is imported afterwards, for a slow line's sake.
import { $, dataOf, delegate, find } from "../dom.js";
import { replay } from "../match/replayer.js";
import { createTimeline } from "../match/timeline.js";
import { pageData } from "../page-data.js";
import { withQuery } from "../query.js";

const data = pageData("replay");
const { id, invite } = data.match;
const { seat } = data;
const timeline = createTimeline(data.outline, data.match.start_version);
/** @type {{ move?: number, at?: number }} */
let place = {};
/** @type {number | undefined} */
let timer;
/** @type {((index: number) => void) | undefined} */
let showChances;
/** @type {((version: number) => void) | undefined} */
let markTalk;

/**
 * Puts the move in the address after a pause, since browsers limit how often the address may change.
 * @param {import("../match/timeline.js").Step} step
 */
function onStep({ first, last, move, isMove }) {
  showChances?.(replayer.current());
  place = isMove || first === 1 ? { move } : { at: last };
  find("#dossier")?.setAttribute("href", withQuery(`/matches/${id}/dossier`, place));
  markTalk?.(last);
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", withQuery(location.pathname, { ...place, seat })), 200);
}

async function share() {
  const { ask, busy, copyable, qrCode } = await import("../ui.js");
  busy($("#share"), async () => {
    const title = place.move ? `Link to move ${place.move}` : "Link to this position";
    const code = await qrCode(withQuery(`/matches/${id}/replay`, { ...place, seat, invite }), `QR code: ${title}`);
    ask(title, [code, copyable(dataOf(code, "url"))], { confirm: "Close", cancel: false });
  });
}

/** @param {HTMLElement} control */
async function analyse(control) {
  const [{ busy }, { showAnalysis }] = await Promise.all([import("../ui.js"), import("../match/analysis.js")]);
  busy(control, async () => {
    const box = $("#analysis");
    try {
      showChances = await showAnalysis(box, data.match, timeline, replayer);
      showChances(replayer.current());
    } catch (error) {
      box.replaceChildren(control);
      throw error;
    }
  });
}

async function playOnFromHere() {
  const [{ busy }, { playOn }] = await Promise.all([import("../ui.js"), import("../match/play-on.js")]);
  const index = replayer.current();
  const shown = timeline.contents(index)?.match;
  busy($("#play-on"), () =>
    playOn(data.match, shown?.play_version ?? timeline.steps[index].last, { seat: seat ?? undefined, shown }),
  );
}

const wantsAnalysis = location.hash === "#chances";
$("#share").addEventListener("click", share);
delegate("change", "select#view", ({ value }) =>
  location.assign(withQuery(location.pathname, { ...place, seat: value || null })),
);
timeline.add(data.events);
const at = data.events.at(-1)?.version;
const replayer = await replay(timeline, data.options, { at, seat, links: true, onStep });
find("#play-on")?.addEventListener("click", playOnFromHere);
const analysing = find("#analyse");
analysing?.addEventListener("click", () => analyse(analysing));
if (analysing && wantsAnalysis) analyse(analysing);
(await import("../match/replay-loading.js")).keepLoaded(data.match, seat, timeline, replayer);
await import("../site.js");
markTalk = await (await import("../talk/in-replay.js")).showTalk(data.match, (version) =>
  replayer.jump(timeline.steps.findLastIndex(({ first }) => first <= version)),
);
markTalk(timeline.steps[replayer.current()].last);
