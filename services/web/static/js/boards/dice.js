// A die's face, centred on the origin and 64 wide.
import { svg } from "../dom.js";

const CORNERS = [
  [-1, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 0],
  [1, 0],
];

/** @param {number} face */
export function dieFace(face) {
  const pips = [...CORNERS.slice(0, face - (face % 2)), ...(face % 2 ? [[0, 0]] : [])];
  return [
    svg("rect", { class: "die-body", x: -32, y: -32, width: 64, height: 64, rx: 13 }),
    pips.map(([x, y]) => svg("circle", { class: "pip", cx: 14.5 * x, cy: 16 * y, r: 6.2 })),
  ];
}
