// Steps through a match, one command at a time. It needs only events, so it can also replay an uploaded record.
import { mountBoard } from "../boards/index.js";
import { motionIsOff } from "../boards/motion.js";
import { lineChart } from "../chart.js";
import { $, fill, h, targetOf } from "../dom.js";
import { required } from "../required.js";
import { sleep } from "../sleep.js";
import { seatName } from "../words.js";
import { captionEvent, groupIntoMoves, isPlay } from "./events.js";
import { sentence } from "./log.js";
import { drawPlayers } from "./players.js";

/**
 * Fills the elements of replayer.html, starting at the move that holds version `at`. `onMove` gets each version shown.
 * @param {MatchEvent[]} events
 * @param {Fields | undefined} options
 * @param {{ at?: number, links: boolean, onMove?: (version: number) => void, signal?: AbortSignal }} settings
 */
export async function replay(events, options, { at = 0, links, onMove, signal }) {
  const moves = groupIntoMoves(events);
  const last = moves.length - 1;
  const end = moves[last].match;
  const board = await mountBoard($("#board"), end, { options });
  const marks = end.progress.map((_, seat) => board.mark(seat));
  const slider = Object.assign($("input#slider"), { max: String(last) });
  const items = moves.map((move, index) =>
    h(
      "li",
      { onclick: () => jump(index) },
      h("span", { class: "number" }, index),
      h(
        "div",
        {},
        move.events.map((event) => h("p", {}, sentence(event))),
      ),
    ),
  );
  let current = -1;
  /**
   * The move that is being animated.
   * @type {number | null}
   */
  let stepping = null;
  /** Counts steps and jumps, so that an animation can tell that a later one has replaced it. */
  let latestStep = 0;
  let autoplaying = false;

  const lines = marks.map((mark, seat) => ({
    values: moves.map(({ match }) => match.progress[seat]),
    colour: board.colour(seat),
    mark: () => mark.cloneNode(true),
  }));
  const moveCursor = lineChart($("#race"), lines, {
    label: `The race, move by move. At the end: ${end.progress.map((value, seat) => `${seatName(end, seat)} ${value}`).join(", ")}.`,
    ends: ["Start", `Move ${last}`],
    height: 120,
    shaded: moves.flatMap((move, index) => (move.voided ? [index] : [])),
    onPick: jump,
  });

  /** @param {number} index */
  function show(index) {
    items[current]?.removeAttribute("aria-current");
    current = Math.max(0, Math.min(last, index));
    const { match, events: own, recent, voided } = moves[current];
    const item = items[current];
    board.show(match, { events: recent });
    drawPlayers($("#players"), match, board, { clocks: false, links });
    fill($("#caption"), sentence(captionEvent(own)));
    fill($("#counter"), `Move ${current} of ${last}${voided ? ", which was rewound" : ""}`);
    Object.assign(slider, { value: current, ariaValueText: `Move ${current} of ${last}` });
    item.setAttribute("aria-current", "true");
    required($("#log").parentElement, "the log's scrolling box").scrollTop = item.offsetTop - 40;
    moveCursor(current);
    onMove?.(match.version);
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
    stepping = null;
    show(index);
  }

  /** Animates the next move. A call during the animation ends it, and starts the move after. */
  async function step() {
    if (stepping !== null) show(stepping);
    if (current === last) return jump(last);
    const thisStep = ++latestStep;
    stepping = current + 1;
    for (const event of motionIsOff() ? [] : moves[stepping].events.filter(isPlay)) {
      fill($("#caption"), sentence(event));
      await board.animate(event, 0.7);
      if (thisStep !== latestStep) return;
    }
    show(stepping);
    stepping = null;
    if (current === last) setAutoplay(false);
    if (!autoplaying) return;
    await sleep(motionIsOff() ? 700 : 300);
    if (autoplaying && thisStep === latestStep && !signal?.aborted) step();
  }

  function toggle() {
    if (autoplaying) return jump(stepping ?? current);
    if (current === last) show(0);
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
    last: () => jump(last),
  };
  /** @type {Record<string, keyof typeof commands>} */
  const keys = { Home: "first", ArrowLeft: "back", " ": "autoplay", ArrowRight: "forward", End: "last" };
  for (const [name, command] of Object.entries(commands)) $(`#${name}`).addEventListener("click", command);
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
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

  fill($("#log"), items);
  const asked = moves.findIndex(({ match }) => match.version >= at);
  show(asked < 0 ? last : asked);
}
