// Playing or watching one match. `newest` is the latest that the server has sent; `shown` is what the board shows.
import { get } from "../api.js";
import { mountBoard } from "../boards/index.js";
import { playHere } from "../calls/index.js";
import { warnWhenOffline } from "../connection.js";
import { $, fill, find, h, targetOf } from "../dom.js";
import { runClocks, showTime, viewerNow } from "../match/clocks.js";
import { createEnding, isOver } from "../match/ending.js";
import { captionEvent } from "../match/events.js";
import { limits, offlineWarning, placeOf, recap, termsInFull } from "../match/explanations.js";
import { drawFacts } from "../match/facts.js";
import { createGuide } from "../match/guide.js";
import { createLog, sentence } from "../match/log.js";
import { createMoves } from "../match/moves.js";
import { createPlayback } from "../match/playback.js";
import { drawPlayers } from "../match/players.js";
import { collectProof } from "../match/proof.js";
import { createSeatActions, drawNotices } from "../match/seat-actions.js";
import { createSeating } from "../match/seating.js";
import { createTakebacks } from "../match/takebacks.js";
import { countdown } from "../match/time-left.js";
import { pageData, session } from "../page-data.js";
import { withQuery } from "../query.js";
import { createTalk } from "../talk/panel.js";
import { busy } from "../ui.js";
import { ordinal, statusText } from "../words.js";

const MAX_LAG_ON_TURN_MS = 1500;

const data = pageData("match");
let newest = data.match;
let shown = data.match;
let animating = false;
let hadFocus = false;
/** @type {{ version: number, answer: Promise<Previews | null> } | undefined} */
let cachedPreviews;
const { id } = newest;
const recent = data.events;
const seat = session.player ? newest.players.indexOf(session.player.id) : -1;
/** @param {Match} match */
const mustAct = (match) => match.to_act.includes(seat);

const log = createLog($("#log"));
const announce = playHere(id);
const listeners = {
  answered: (/** @type {Accepted} */ answer) => playback.receiveAnswer(answer),
  changed: () => animating || draw(),
};
// Only a seat needs the code that signs.
const signer = newest.signed && seat >= 0 ? await import("../signing/panel.js") : null;
const moves = createMoves(newest, {
  changed: listeners.changed,
  answered(answer) {
    signing?.answered(answer);
    listeners.answered(answer);
  },
  sign: signer && (async (action) => signing?.sign(action, action.type === "resign" ? newest : shown) ?? null),
});
/** @param {Action} action */
const act = (action) => moves.send(action, shown.version);
const board = await mountBoard($("#board"), shown, {
  seat: seat < 0 ? null : seat,
  options: data.options,
  play: { controls: $("#controls"), onAction: act, previews },
});
const signing = signer?.createSigning(() => newest, seat, listeners);
const proof = seat >= 0 ? collectProof(id, seat) : () => {};
const talk = createTalk(shown, { seated: seat >= 0, arbiter: data.arbiter });
/** @type {((match: Match) => unknown)[]} */
const panels = [
  talk.update,
  createSeating($("#seating"), seat),
  createEnding($("#ending"), shown, seat, log.events),
  createSeatActions($("#seat-actions"), seat, { events: log.events, resign: () => act({ type: "resign" }) }),
  createTakebacks($("#seat-actions"), $("#takeback"), seat, {
    send: act,
    isWaiting: () => moves.isWaiting(shown.version),
  }),
  drawFacts,
  (match) => drawNotices($("#notices"), match, log.events),
];
const guide = createGuide(shown.game, board, () => termsInFull(shown, data.options, data.absenceSeconds));
const tick = runClocks(() => newest, drawCountdown);

/**
 * The events that an action would bring, or null. One request serves all the actions of a position.
 * @param {Action} action
 */
async function previews(action) {
  const { version, play_version: played } = shown;
  if (cachedPreviews?.version !== version)
    cachedPreviews = { version, answer: get(`/v1/matches/${id}/previews`, { retry: false }).catch(() => null) };
  const answer = await cachedPreviews.answer;
  if (!answer || (answer.version !== version && newest.play_version !== played)) return null;
  return answer.previews.find((each) => JSON.stringify(each.action) === JSON.stringify(action))?.events ?? null;
}

/** @param {boolean} playing */
function headline(playing) {
  if (playing) return [h("strong", {}, "Your turn"), board.task && ` · ${board.task(seat)}`];
  if (signing?.headline()) return h("strong", {}, signing.headline());
  if (moves.needsSignIn()) return "Sign in to send your move";
  if (shown.status === "running" && moves.isWaiting(shown.version)) return "Sending your move…";
  if (shown.status === "paused") return h("strong", {}, "Paused: the clocks are stopped");
  if (shown.status === "void") return h("strong", {}, "This match is void");
  if (shown.status === "running" && mustAct(shown)) return "Catching up…";
  const place = seat < 0 ? null : placeOf(shown, seat);
  if (!place) return statusText(shown);
  const shared = (shown.result?.places ?? []).filter((other) => other === place).length > 1;
  if (place === 1) return h("strong", {}, shared ? "You share first place" : "You win!");
  return [h("strong", {}, `You came ${ordinal(place)}`), ` · ${statusText(shown)}`];
}

function drawCountdown() {
  const seconds = countdown(newest, seat, viewerNow());
  showTime($("#countdown"), seconds, seconds !== null);
  const text = isOver(shown) ? "" : limits(shown, data.options, seat, viewerNow());
  if ($("#limits").textContent !== text) fill($("#limits"), text);
}

/** @param {boolean} playing */
function drawRecap(playing) {
  const [box, text] = [$("#recap"), playing ? recap(shown, log.events, seat, board.recap).join(" ") : ""];
  box.hidden = !text;
  if (text && !box.textContent.endsWith(text)) fill(box, h("strong", {}, "Since your last turn: "), text);
}

function draw() {
  const playing = mustAct(shown) && shown === newest && !moves.isWaiting(shown.version) && !signing?.headline();
  const status = $("#status");
  board.show(shown, { playing, events: recent });
  $("#board").hidden = $("#caption").hidden = !shown.start_version;
  drawPlayers($("#players"), shown, board);
  for (const panel of panels) panel(shown);
  fill($("#headline"), headline(playing));
  fill($("#caption"), sentence(captionEvent(recent)));
  drawRecap(playing);
  guide(playing);
  status.classList.toggle("mine", playing);
  status.classList.toggle("won", shown.result?.places[seat] === 1);
  Object.assign(status.dataset, { status: shown.status, version: shown.version });
  $("#skip").hidden = true;
  tick();
  log.scrollToEnd();
  // The buttons are made anew for each position. Somebody on a keyboard must not lose their place by that.
  if (hadFocus && document.activeElement === document.body)
    find("#board button, #controls button, #ending:not([hidden]) button:not([hidden])")?.focus({ preventScroll: true });
}

/** @param {Match} match */
function arrived(match) {
  // Somebody who has sat down in another tab or on another device is a spectator no longer.
  if (seat < 0 && session.player && match.players.includes(session.player.id)) location.reload();
  newest = match;
  announce(match);
  proof(match);
  signing?.arrived();
}

/** While the seat's clock runs, animations get a twentieth of the move's free time, and none of the reserve. */
function showWithinMs() {
  if (!newest.clock || !mustAct(newest)) return null;
  return Math.min(MAX_LAG_ON_TURN_MS, (1000 * newest.clock.move_seconds) / 20);
}

/** The link from a seat's other device. Its secrets leave the address at once. */
async function takeHandover() {
  const { hash, pathname, search } = location;
  if (!hash.startsWith("#seat=")) return;
  history.replaceState(null, "", pathname + search);
  (await import("../signing/handover.js")).receive(newest, hash);
}

const playback = createPlayback(shown, recent, {
  arrived,
  received: signing?.received,
  log: log.add,
  talk: talk.named,
  showWithinMs,
  whileHidden: () => seat >= 0 && !isOver(newest),
  animate(event, pace) {
    animating = true;
    $("#board").hidden = $("#caption").hidden = !newest.start_version;
    $("#seating").hidden = newest.status !== "open";
    $("#recap").hidden = true;
    $("#status").classList.remove("mine");
    $("#skip").hidden = newest.version - event.version < 6;
    if (mustAct(shown)) fill($("#headline"), "Playing…");
    fill($("#caption"), sentence(event));
    return board.animate(event, pace);
  },
  show(match) {
    [shown, animating] = [match, false];
    draw();
  },
});

addEventListener("focusin", (event) => {
  hadFocus = Boolean(targetOf(event).closest("#board, #controls, #skip"));
});
warnWhenOffline(() =>
  seat >= 0 && newest.status === "running" && !newest.out.includes(seat)
    ? offlineWarning(newest, data.absenceSeconds)
    : null,
);
// Here the site's banners take their room from the board, so that they cover nothing.
$("#banners").prepend($("#offline"), $("#outbox"), $("#calls"), $("#toasts"));
takeHandover();
addEventListener("hashchange", takeHandover);
// A host shares a match by its address as often as by the link on the page.
if (newest.invite && newest.created_by === session.player?.id)
  history.replaceState(null, "", withQuery(location.pathname, { invite: newest.invite }));
$("#skip").addEventListener("click", playback.skip);
$("#proof").addEventListener("click", () =>
  busy($("#proof"), async () => (await import("../checker/proof-dialog.js")).showProof(newest, signing?.witness)),
);
recent.forEach(log.add);
moves.listen();
arrived(newest);
draw();
