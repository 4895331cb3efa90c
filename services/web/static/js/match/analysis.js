// The analysis under a replay: each seat's chances move by move, and the turning points.
import { get } from "../api.js";
import { lineChart } from "../chart.js";
import { $, fill, h } from "../dom.js";
import { withQuery } from "../query.js";
import { sleep } from "../sleep.js";
import { button } from "../ui.js";
import { seatName } from "../words.js";
import { chancesBySeat, roughness, turningPointText } from "./analysis-words.js";
import { playOn } from "./play-on.js";

const POLL_MS = 700;

/**
 * Resolves to the analysis, showing the progress until then.
 * @param {HTMLElement} box
 * @param {Match} match
 */
async function waitFor(box, { id, invite }) {
  const [bar, words] = [h("progress", { "aria-label": "Analysis" }), h("p", { class: "hint" }, "Analysing…")];
  fill(box, bar, words).scrollIntoView({ block: "nearest" });
  for (;;) {
    const answer = await get(withQuery(`/v1/matches/${id}/analysis`, { invite }));
    if (answer.status === "done") return answer;
    bar.value = answer.progress;
    fill(words, answer.ahead ? `Waiting: number ${answer.ahead + 1} in the queue.` : "Analysing…");
    await sleep(POLL_MS);
  }
}

/**
 * Resolves to a function that is to be called with the index of each step that the replay goes to.
 * @param {HTMLElement} box
 * @param {Match} match
 * @param {ReturnType<typeof import("./timeline.js").createTimeline>} timeline
 * @param {Awaited<ReturnType<typeof import("./replayer.js").replay>>} replayer
 */
export async function showAnalysis(box, match, timeline, { board, jump }) {
  const analysis = await waitFor(box, match);
  if (!analysis.moves.length) {
    fill(box, h("p", { class: "hint" }, "Nobody moved, so there is nothing to analyse."));
    return () => {};
  }
  const { steps } = timeline;
  const chances = chancesBySeat(analysis, steps);
  /** @param {number} version */
  const stepOf = (version) => steps.findIndex(({ last }) => last >= version);

  /** @param {TurningPoint} point */
  function item(point) {
    const { kind, move, better, seat, version } = point;
    const show = () => {
      jump(stepOf(version));
      $("#board").scrollIntoView({ block: "nearest" });
    };
    const first = better && { action: better.action, text: point.better_text ?? "" };
    return h(
      "li",
      {},
      h(
        "p",
        { class: "row" },
        button(`Move ${move}`, show, { class: "small" }),
        h("span", { class: `badge ${better ? "bad" : kind === "luck" ? "warn" : "good"}` }, labelOf(point)),
      ),
      h("p", {}, turningPointText(point, match)),
      first && button("Play the better move", () => playOn(match, better.version, { seat, first }), { class: "small" }),
    );
  }

  const [chart, now] = [h("div"), h("ul", { class: "chances", "aria-label": "Chances after this move" })];
  const points = analysis.turning_points;
  fill(
    box,
    chart,
    now,
    h("h3", { class: "eyebrow" }, "Turning points"),
    points.length
      ? h("ol", { class: "turning-points" }, points.map(item))
      : h("p", { class: "hint" }, "No single move turned this match."),
    h("p", { class: "hint" }, roughness(analysis.accuracy, Boolean(match.hidden))),
  );
  const moveCursor = lineChart(
    chart,
    chances.map((values, seat) => ({ values, colour: board.colour(seat), mark: () => board.mark(seat) })),
    {
      label: "Each player's chance of winning, in per cent, move by move.",
      ends: ["Start", `Move ${steps[steps.length - 1].move}`],
      levels: [0, 50, 100],
      marked: points.map(({ version }) => stepOf(version)),
      onPick: jump,
    },
  );
  /** @param {number} index */
  return (index) => {
    moveCursor(index);
    const shares = chances.map((values) => Math.round(values[index] ?? values[values.length - 1]));
    fill(
      now,
      shares.map((share, seat) => h("li", {}, board.mark(seat), seatName(match, seat), h("strong", {}, `${share}%`))),
    );
  };
}

/** @param {TurningPoint} point */
const labelOf = ({ kind, better }) => (kind === "luck" ? "Luck" : better ? "Poor choice" : "Good choice");
