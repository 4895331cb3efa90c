// The colour and the mark of a seat, in a game that has no pieces of its own.
import { h } from "../dom.js";

const COLOURS = ["#d03c2c", "#2368c4", "#1f7f47", "#8a46c8", "#a35f00", "#c02c80"];

/** @param {number} seat */
export const seatColour = (seat) => COLOURS[seat % COLOURS.length];

/** @param {number} seat */
export function seatMark(seat) {
  const mark = h("span", { class: "mark seat-mark", "aria-hidden": "true" }, String.fromCharCode(65 + (seat % 26)));
  mark.style.background = seatColour(seat);
  return mark;
}
