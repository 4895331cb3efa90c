// Steps through a match, one command at a time. It needs only events, so it can also replay an uploaded record.
import { mountBoard } from "../boards/index.js";
import { motionIsOff } from "../boards/motion.js";
import { lineChart } from "../chart.js";
import { $, fill, h, targetOf } from "../dom.js";
import { required } from "../required.js";
import { sleep } from "../sleep.js";
import { count, seatName } from "../words.js";
import { captionEvent, isPlay } from "./events.js";
import { sentence } from "./log.js";
import { drawPlayers } from "./players.js";

/** The log holds this many steps to either side, since laying out thousands would stall a phone. */
const LOG_REACH = 100;

/** @typedef {import("./timeline.js").Step} Step */

/**
 * Fills the elements of replayer.html, at the step that holds version `at`, whose events must be there.
 * Call the result's `update` whenever the timeline has gained events.
 * @param {ReturnType<typeof import("./timeline.js").createTimeline>} timeline
 * @param {Fields | undefined} options
 * @param {{ at?: number, seat?: number | null, links: boolean, onStep?: (step: Step) => void, signal?: AbortSignal }} settings
 */
export async function replay(timeline, options, { at = 0, seat, links, onStep, signal }) {
  let current = timeline.steps.findIndex((step) => step.last >= at);
  const { match: opening } = required(timeline.contents(current), "a position");
  const board = await mountBoard($("#board"), opening, { options, seat });
  const [slider, logBox] = [$("input#slider"), required($("#log").parentElement, "the log's scrolling box")];
  /** @type {Map<string, HTMLElement>} */
  const items = new Map();
  /** @type {HTMLElement | undefined} */
  let currentItem;
  let logCentre = current;
  /** Whether the board is still on its way to the current step: by an animation, or for want of its events. */
  let state = /** @type {"shown" | "animating" | "loading"} */ ("loading");
  /** Counts steps and jumps, so that an animation can tell that a later one has replaced it. */
  let latestStep = 0;
  let autoplaying = false;
  /** @type {(index: number) => void} */
  let moveCursor = () => {};
  const last = () => timeline.steps.length - 1;

  /** @param {number} index */
  function logItem(index) {
    const [step, contents] = [timeline.steps[index], timeline.contents(index)];
    if (!contents) return;
    const key = `${index} ${step.last} ${contents.voided}`;
    if (!items.has(key)) {
      const number = h("span", { class: "number" }, step.isMove && step.move);
      const sentences = contents.events.map((event) => h("p", {}, sentence(event)));
      items.set(key, h("li", { onclick: () => jump(index) }, number, h("div", {}, sentences)));
    }
    return items.get(key);
  }

  function drawLog() {
    logCentre = current;
    const [from, to] = [Math.max(0, current - LOG_REACH), Math.min(last(), current + LOG_REACH)];
    fill(
      $("#log"),
      Array.from({ length: to - from + 1 }, (_, offset) => logItem(from + offset)),
    );
  }

  function drawRace() {
    const all = timeline.steps.flatMap((_, index) => timeline.contents(index) ?? []);
    if (all.length <= last()) return;
    const [end, box] = [all[last()].match, h("div")];
    const lines = end.progress.map((_, seat) => ({
      values: all.map(({ match }) => match.progress[seat]),
      colour: board.colour(seat),
      mark: () => board.mark(seat),
    }));
    fill($("#race"), box);
    moveCursor = lineChart(box, lines, {
      label: `The race, move by move. At the end: ${end.progress.map((value, seat) => `${seatName(end, seat)} ${value}`).join(", ")}.`,
      ends: ["Start", `Move ${timeline.steps[last()].move}`],
      height: 120,
      shaded: all.flatMap(({ voided }, index) => (voided ? [index] : [])),
      onPick: jump,
    });
  }

  /** Says which step is the current one, everywhere but on the board. */
  function mark() {
    const [{ move, isMove }, moves] = [timeline.steps[current], timeline.steps[last()].move];
    const other = move ? `After move ${move} of ${moves}` : `Before the first of ${count(moves, "move")}`;
    const place = isMove ? `Move ${move} of ${moves}` : moves ? other : "No moves yet";
    fill($("#counter"), place, timeline.contents(current)?.voided && ", which was rewound");
    Object.assign(slider, { max: moves, value: move, ariaValueText: place });
    currentItem?.removeAttribute("aria-current");
    currentItem = logItem(current);
    currentItem?.setAttribute("aria-current", "true");
    moveCursor(current);
  }

  /** @param {number} index */
  function select(index) {
    current = Math.max(0, Math.min(last(), index));
    if (Math.abs(current - logCentre) > LOG_REACH / 2) drawLog();
    mark();
    if (currentItem) logBox.scrollTop = currentItem.offsetTop - 40;
    onStep?.(timeline.steps[current]);
  }

  /** @param {number} index */
  function show(index) {
    select(index);
    const contents = timeline.contents(current);
    state = contents ? "shown" : "loading";
    $("#board").classList.toggle("loading", !contents);
    fill($("#caption"), contents ? sentence(captionEvent(contents.events)) : "Loading this move…");
    if (!contents) return;
    board.show(contents.match, { events: timeline.recent(current) });
    drawPlayers($("#players"), contents.match, board, { clocks: false, links, you: seat });
  }

  function update() {
    current = Math.min(current, last());
    const above = currentItem ? currentItem.offsetTop - logBox.scrollTop : 40;
    drawLog();
    drawRace();
    if (state === "loading") return show(current);
    mark();
    if (currentItem) logBox.scrollTop = currentItem.offsetTop - above;
  }

  /** @param {boolean} on */
  function setAutoplay(on) {
    autoplaying = on;
    fill($("#autoplay"), on ? "Pause" : "Autoplay");
  }

  /** @param {number} index */
  function jump(index) {
    latestStep++;
    setAutoplay(false);
    show(index);
  }

  /** Animates the next step. A call during the animation ends it, and starts the step after. */
  async function step() {
    if (state === "animating") show(current);
    if (current === last()) return jump(current);
    const thisStep = ++latestStep;
    const events = state === "shown" && !motionIsOff() ? timeline.contents(current + 1)?.events : null;
    select(current + 1);
    state = "animating";
    for (const event of events?.filter(isPlay) ?? []) {
      fill($("#caption"), sentence(event));
      await board.animate(event, 0.7);
      if (thisStep !== latestStep) return;
    }
    show(current);
    if (current === last()) setAutoplay(false);
    if (!autoplaying) return;
    do await sleep(motionIsOff() ? 700 : 300);
    while (thisStep === latestStep && !timeline.contents(current));
    if (autoplaying && thisStep === latestStep) step();
  }

  function toggle() {
    if (autoplaying) return jump(current);
    if (current === last()) show(0);
    setAutoplay(true);
    step();
  }

  const commands = {
    first: () => jump(0),
    back: () => jump(current - 1),
    autoplay: toggle,
    forward: () => {
      setAutoplay(false);
      step();
    },
    last: () => jump(last()),
  };
  /** @type {Record<string, keyof typeof commands>} */
  const keys = { Home: "first", ArrowLeft: "back", " ": "autoplay", ArrowRight: "forward", End: "last" };
  for (const [name, command] of Object.entries(commands)) $(`#${name}`).addEventListener("click", command);
  slider.addEventListener("input", () => jump(timeline.steps.findIndex(({ move }) => move === slider.valueAsNumber)));
  addEventListener(
    "keydown",
    (event) => {
      const inControl = targetOf(event).closest(event.key === " " ? "button, summary, dialog, form" : "input, dialog");
      if (!keys[event.key] || inControl || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      commands[keys[event.key]]();
    },
    { signal },
  );
  signal?.addEventListener("abort", () => latestStep++);

  update();
  return { update, jump, board, current: () => current };
}
