// The colour and the mark of a seat, in a game that has no pieces of its own.
import { h } from "../dom.js";
import { seatName } from "../words.js";

const COLOURS = ["#d03c2c", "#2368c4", "#1f7f47", "#8a46c8", "#a35f00", "#c02c80"];

/** @param {number} seat */
export const seatColour = (seat) => COLOURS[seat % COLOURS.length];

/** @param {number} seat */
const letter = (seat) => String.fromCharCode(65 + (seat % 26));

/**
 * A name for a narrow place. One that is cut gains its seat's letter, so that no two read alike.
 * @param {MatchSummary} match @param {number} seat @param {number} most
 */
export function shortName(match, seat, most) {
  const name = [...seatName(match, seat)];
  return name.length > most ? `${name.slice(0, most - 5).join("")}… (${letter(seat)})` : name.join("");
}

/** @param {number} seat */
export function seatMark(seat) {
  const mark = h("span", { class: "mark seat-mark", "aria-hidden": "true" }, letter(seat));
  mark.style.background = seatColour(seat);
  return mark;
}
