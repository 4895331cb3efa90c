// Pig: a lane to 50 for each seat, the pot, and the last roll.
import { dieFace, fill, h, pop, seatColour, svg } from "turnlog/board";

/**
 * @typedef {object} Pig
 * @property {{ scores: number[], pot: number, turn: number | null }} position
 * @property {{ type: "roll" | "hold" }} action
 * @property {{ type: string, data: { face?: number } }} event
 * @property {Fields} options
 */

const GOAL = 50;
/** @param {number} points */
const width = (points) => (380 * Math.min(points, GOAL)) / GOAL;

/** @param {HTMLElement} element @param {BoardSettings<Pig>} settings @returns {GameBoard<Pig>} */
export function createBoard(element, { seat: viewer, play }) {
  const [die, rest] = [svg("g"), svg("g")];
  const picture = svg("svg", { role: "img" }, svg("g", { transform: "translate(120 55) scale(1.4)" }, die), rest);
  /** @type {Pig["position"]} */
  let position;
  fill(element, picture);

  /** @param {number} score @param {number} seat */
  function lane(score, seat) {
    const pot = seat === position.turn ? position.pot : 0;
    return svg(
      "g",
      { transform: `translate(10 ${125 + 50 * seat})`, fill: seatColour(seat) },
      svg("rect", { class: "lane", width: width(GOAL), height: 14, y: 22, rx: 7 }),
      svg("rect", { class: "at-risk", width: width(score + pot), height: 14, y: 22, rx: 7 }),
      svg("rect", { width: width(score), height: 14, y: 22, rx: 7 }),
      svg("text", { x: 190, y: 15 }, seat === viewer && "You: ", score, pot > 0 && ` + ${pot}`, ` of ${GOAL}`),
    );
  }

  /** @param {Pig["action"]} action */
  const offer = (action) =>
    h(
      "button",
      { type: "button", class: "grow", onclick: () => play?.onAction(action) },
      action.type === "roll" ? "Roll" : `Hold, and bank ${position.pot}`,
    );

  return {
    show(match, { playing, events }) {
      position = match.position;
      const height = 125 + 50 * position.scores.length;
      const face = events.findLast((event) => event.type === "die-rolled" && !event.voided)?.data.face;
      element.style.setProperty("--aspect", String(400 / height));
      picture.setAttribute("viewBox", `0 0 400 ${height}`);
      picture.setAttribute("aria-label", `The pot is ${position.pot}. The scores are ${position.scores.join(", ")}.`);
      fill(die, face && dieFace(face));
      fill(rest, svg("text", { class: "pot", x: 270, y: 68 }, `Pot ${position.pot}`), position.scores.map(lane));
      if (play) fill(play.controls, playing && h("div", { class: "row" }, match.legal.map(offer)));
    },
    async animate({ data: { face } }, pace = 1) {
      if (face) await pop(fill(die, dieFace(face)), 400 * pace);
    },
    holdings: (seat) => `${position.scores[seat]} banked`,
    task: () => (position.pot ? "roll again, or hold" : "roll the die"),
  };
}
