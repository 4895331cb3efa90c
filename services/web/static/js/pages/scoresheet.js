// Keeping a scoresheet, or passing one device round. `newest` is the latest that the server has sent; `shown` is drawn.
import { get } from "../api.js";
import { loadBoard } from "../boards/index.js";
import { warnWhenOffline } from "../connection.js";
import { $, fill, find, h, targetOf } from "../dom.js";
import { isOver } from "../match/ending.js";
import { captionEvent } from "../match/events.js";
import { limits } from "../match/explanations.js";
import { drawFacts } from "../match/facts.js";
import { createGuide } from "../match/guide.js";
import { createLog, sentence } from "../match/log.js";
import { guardAgainstSecondTap } from "../match/moves.js";
import { createPlayback } from "../match/playback.js";
import { drawPlayers } from "../match/players.js";
import { drawNotices } from "../match/seat-actions.js";
import { outbox } from "../outbox/index.js";
import { gameName, pageData } from "../page-data.js";
import { withQuery } from "../query.js";
import { inPlainWords } from "../refusals.js";
import { recall, remember } from "../remembered.js";
import { createEntry } from "../scoresheet/entry.js";
import { createPad } from "../scoresheet/pad.js";
import { createScorerActions, createScorerEnding } from "../scoresheet/panels.js";
import { createTalk } from "../talk/panel.js";
import { busy } from "../ui.js";
import { seatName, statusText } from "../words.js";

/** The real table does not wait for an animation. */
const TYPED_LAG_MS = 300;

const data = pageData("match");
let [newest, shown] = [data.match, data.match];
let animating = false;
let hadFocus = false;
let acceptedVersion = 0;
/** @type {MouseEvent | null} */
let press = null;
/** @type {{ version: number, answer: Promise<Previews | null>, known?: Previews | null } | undefined} */
let foreseen;
const { id } = newest;
const recent = data.events;
const typed = newest.scoresheet?.chance === "typed";

const log = createLog($("#log"));
const refused = h("p", { id: "refused", class: "notice bad", role: "alert", hidden: true });
const undo = h("button", { id: "undo", type: "button", class: "small" }, "Undo");
const pad = h("div", { id: "pad", class: "pad", hidden: true });
const entry = createEntry(newest, {
  outbox,
  storage: { load: () => recall(`entry:${id}`), save: (draft) => remember(`entry:${id}`, draft) },
  label: { title: `Your scoresheet of ${gameName(newest.game)}`, page: location.pathname },
});
const drawPad = createPad(pad, (outcome) => afterInput(() => entry.type(outcome)));
const talk = createTalk(shown, { seated: false, arbiter: data.arbiter });
const panels = [
  talk.update,
  createScorerEnding($("#ending"), shown),
  createScorerActions($("#seat-actions"), (seat) => enter({ type: "resign" }, seat)),
  drawFacts,
  (/** @type {Match} */ match) => drawNotices($("#notices"), match, log.events),
];
const mount = await loadBoard($("#board"), shown, data.options);
/** @param {number | null} seat */
const boardOf = (seat) =>
  mount(shown, { seat, play: { controls: $("#controls"), onAction: enter, previews, anyMove: typed } });
// A board is made for one seat, so each seat that must act gets a new one.
let boardSeat = shown.to_act[0] ?? null;
let board = boardOf(boardSeat);
const guide = createGuide(shown.game, { ...board, legend: () => board.legend?.() ?? [] }, () => [
  typed
    ? "Enter each move as it is played at the table, then its dice and cards."
    : "Pass this device to whoever must play.",
  "Undo takes back the last thing that was entered. There is no clock, and the game is not rated.",
]);

/** One request serves all the actions of a position. */
function foresee() {
  if (foreseen?.version === newest.version) return foreseen;
  /** @type {NonNullable<typeof foreseen>} */
  const asked = { version: newest.version, answer: Promise.resolve(null) };
  asked.answer = get(withQuery(`/v1/matches/${id}/previews`, { at: asked.version }), { retry: false })
    .catch(() => null)
    .then((known) => Object.assign(asked, { known }).known);
  foreseen = asked;
  return asked;
}

/** @param {Previews | null | undefined} all @param {Action} action */
const previewOf = (all, action) => all?.previews.find((each) => JSON.stringify(each.action) === JSON.stringify(action));

/** @param {Action} action */
async function previews(action) {
  return previewOf(await foresee().answer, action)?.events ?? null;
}

/** @param {() => void} change */
function afterInput(change) {
  refused.hidden = true;
  change();
  if (!animating) draw();
}

/** @param {Action} action @param {number} [seat] */
function enter(action, seat = shown.to_act[0]) {
  const first = previewOf(foresee().known, action)?.need ?? undefined;
  // A die is often pressed at once, and may lie under the same finger.
  if (press?.detail && !first && action.type !== "resign") guardAgainstSecondTap(press);
  afterInput(() => entry.begin({ action, seat, version: shown.version }, first));
}

/** @param {boolean} saving */
function headline(saving) {
  if (outbox.get(entry.slot)?.state === "signed-out") return "Sign in to save this";
  if (shown.status === "paused") return h("strong", {}, "Paused by an arbiter");
  if (shown.status !== "running") return h("strong", {}, statusText(shown));
  if (saving) return "Saving…";
  const [seat] = shown.to_act;
  return [
    board.mark(seat),
    h("strong", {}, h("bdi", {}, seatName(shown, seat))),
    board.task && ` · ${board.task(seat)}`,
  ];
}

function draw() {
  const saving = entry.isSending() || shown !== newest || shown.version < acceptedVersion;
  const ready = shown.status === "running" && !saving;
  const status = $("#status");
  if ((shown.to_act[0] ?? null) !== boardSeat) {
    boardSeat = shown.to_act[0] ?? null;
    board = boardOf(boardSeat);
  }
  board.show(shown, { playing: ready && !entry.need(), events: recent });
  drawPad(shown, ready ? entry.need() : null, entry.firstOfPair());
  drawPlayers($("#players"), shown, board);
  for (const panel of panels) panel(shown);
  fill($("#headline"), headline(saving));
  fill($("#caption"), sentence(captionEvent(recent)));
  fill($("#limits"), isOver(shown) ? "" : limits(shown, data.options, -1, 0));
  guide(false);
  undo.disabled = saving || !(entry.hasDraft() || shown.scoresheet?.can_undo);
  status.classList.toggle("mine", ready);
  status.classList.toggle("won", Boolean(shown.result));
  Object.assign(status.dataset, { status: shown.status, version: shown.version });
  $("#skip").hidden = true;
  log.scrollToEnd();
  // The buttons are made anew for each position. Somebody on a keyboard must not lose their place by that.
  if (hadFocus && (document.activeElement === document.body || document.activeElement?.closest("[hidden]")))
    find("#pad:not([hidden]) button, #board button, #controls button")?.focus({ preventScroll: true });
}

function settle() {
  const refusal = entry.settle(newest);
  if (!refusal) return;
  const changed = "The game had changed, perhaps on another device, so that was not entered.";
  fill(refused, refusal.slug === "stale-version" ? changed : inPlainWords(refusal.detail)).hidden = false;
}

/** An undo is answered without its events, and the feed may be behind. @param {Accepted | Match} answer */
async function receive(answer) {
  if ("events" in answer) return playback.receiveAnswer(answer);
  const { events } = await get(withQuery(`/v1/matches/${id}/events`, { after: playback.lastReceived() }));
  const { version } = answer;
  playback.receiveAnswer({ version, events: events.filter((event) => event.version <= version), match: answer });
}

const playback = createPlayback(shown, recent, {
  arrived(match) {
    newest = match;
    settle();
    if (typed && match.status === "running") foresee();
  },
  log: log.add,
  talk: talk.named,
  showWithinMs: () => (typed ? TYPED_LAG_MS : null),
  whileHidden: () => false,
  animate(event, pace) {
    animating = undo.disabled = true;
    pad.hidden = true;
    $("#status").classList.remove("mine");
    $("#skip").hidden = typed || newest.version - event.version < 6;
    fill($("#caption"), sentence(event));
    return board.animate(event, pace);
  },
  show(match) {
    [shown, animating] = [match, false];
    draw();
  },
});

outbox.listen(({ type, entry: sent, answer }) => {
  if (sent.slot !== entry.slot) return;
  if (type === "stored") {
    const accepted = /** @type {Accepted | Match} */ (answer);
    acceptedVersion = accepted.version;
    receive(accepted);
  }
  settle();
  if (!animating) draw();
});
addEventListener(
  "click",
  (event) => {
    press = event;
  },
  true,
);
addEventListener("focusin", (event) => {
  hadFocus = Boolean(targetOf(event).closest("#board, #controls, #pad, #skip"));
});
warnWhenOffline(() => "Offline. What you have entered is kept here. Reconnecting…");
$("#banners").prepend($("#offline"), $("#outbox"), $("#calls"), $("#toasts"), refused);
$("#open-guide").before(undo);
$("#controls").after(pad);
undo.addEventListener("click", () => afterInput(() => entry.undo(shown.version)));
$("#skip").addEventListener("click", playback.skip);
$("#proof").addEventListener("click", () =>
  busy($("#proof"), async () => (await import("../checker/proof-dialog.js")).showProof(newest)),
);
recent.forEach(log.add);
settle();
if (typed) foresee();
draw();
