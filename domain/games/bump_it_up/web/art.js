// The cards and dice of Bump it Up! A square is 100 wide, and each colour has a sign as well.
import { dieFace, svg } from "turnlog/board";

export const COLOURS = { red: "#d03c2c", green: "#1f8a4c", purple: "#8450cc", grey: "#66717d" };

const SIGNS = {
  red: "M0-12 12 0 0 12-12 0z",
  green: "M0-10a10 10 0 0 1 0 20 10 10 0 0 1 0-20z",
  purple: "M-4-11h8v7h7v8H4v7h-8V4h-7v-8h7z",
  grey: "M-9-9H9V9H-9z",
};
// The arrows that are printed on every card, as on its north-west square. The others are this one, turned.
const ARROWS = "M-57-86l7-7 7 7M-12-57l7 7-7 7";

/** @param {Point} square */
export const centre = ([row, col]) => [100 * col + 50, 100 * row + 50];
/** @param {Point} square */
export const squareName = ([row, col]) => String.fromCharCode(97 + col) + (row + 1);

/**
 * `colours` go clockwise from the north-west. Centred on the origin.
 * @param {Bump.Colour[]} colours
 */
export function card(colours) {
  return colours.map((colour, quarter) =>
    svg(
      "g",
      { class: `square ${colour}`, transform: `rotate(${90 * quarter})` },
      svg("path", { class: "ground", d: "M0 0H-97V-87q0-10 10-10H0z" }),
      svg("path", { class: "sign", d: SIGNS[colour], transform: "translate(-50 -50) scale(1.2)" }),
      svg("path", { class: "arrows", d: ARROWS }),
    ),
  );
}

/** @param {Bump.Colour} colour */
export const sampleSquare = (colour) =>
  svg("svg", { viewBox: "-100 -100 100 100", "aria-hidden": "true" }, card([colour]));

/** @param {Bump.Colour} colour @param {number} level */
export function die(colour, level) {
  return svg(
    "g",
    { class: `die ${colour}` },
    dieFace(level),
    svg(
      "g",
      { transform: "translate(29 -29)" },
      svg("circle", { class: "tag", r: 13 }),
      svg("path", { class: "tag-sign", d: SIGNS[colour], transform: "scale(.72)" }),
    ),
  );
}

/** @param {Bump.Colour} colour @param {number} level @param {string} label */
export const smallDie = (colour, level, label) =>
  svg(
    "svg",
    { class: "small-die", viewBox: "-35 -35 70 70", role: "img", "aria-label": label },
    svg("g", { class: `die ${colour}` }, dieFace(level)),
  );

/** @param {Bump.Colour} colour */
export const badge = (colour) =>
  svg(
    "svg",
    { class: "mark", viewBox: "-18 -18 36 36", role: "img", "aria-label": colour },
    svg("rect", { x: -18, y: -18, width: 36, height: 36, rx: 9, fill: COLOURS[colour] }),
    svg("path", { d: SIGNS[colour], fill: "#fff" }),
  );

/** @param {string} outline @param {string | false} [transform] */
const icon = (outline, transform) =>
  svg(
    "svg",
    { class: "icon", viewBox: "-12 -12 24 24", "aria-hidden": "true" },
    svg("path", { d: outline, transform }),
  );

const HEADINGS = { north: 0, east: 90, south: 180, west: 270 };
/** @param {Bump.Direction} direction */
export const arrowIcon = (direction) => icon("M0 8V-8M-7-1 0-8l7 7", `rotate(${HEADINGS[direction]})`);
/** @param {Bump.Spin} direction */
export const spinIcon = (direction) =>
  icon("M7.5 3A8 8 0 1 1 7-4M8-9v6H2", direction === "counterclockwise" && "scale(-1 1)");
export const plusIcon = () => icon("M0-7V7M-7 0H7");

/**
 * Where a die would end up: an outline, a pointer from where it stands, and its level if that rises.
 * @param {Bump.Shift} shift
 * @param {Bump.Colour} colour
 */
export function previewMarker({ from, to, level, levelled_up: rises }, colour) {
  const [[x0, y0], [x1, y1]] = [centre(from), centre(to)];
  const angle = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  return svg(
    "g",
    { class: `preview-marker ${colour}` },
    svg("rect", { x: x1 - 41, y: y1 - 41, width: 82, height: 82, rx: 18 }),
    svg("path", { d: "M-9-13 11 0-9 13z", transform: `translate(${(x0 + x1) / 2} ${(y0 + y1) / 2}) rotate(${angle})` }),
    rises &&
      svg(
        "g",
        { class: "rise", transform: `translate(${x1 - 22} ${y1 + 35})` },
        svg("rect", { x: -24, y: -13, width: 48, height: 26, rx: 13 }),
        svg("text", { y: 7 }, `↑${level}`),
      ),
  );
}
