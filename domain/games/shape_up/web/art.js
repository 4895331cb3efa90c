// The shapes, tokens and spaces of Shape Up, each centred on the origin. A space is 100 wide.
import { seatColour, svg } from "turnlog/board";

/** @type {Record<string, string[]>} */
const SHAPES = {
  cylinder: ["M-15-13v26a15 7 0 0 0 30 0v-26a15 7 0 0 0-30 0z", "M-15-13a15 7 0 0 0 30 0"],
  triangle: ["M0-22 20 14H-20z"],
  cube: ["M0-21 18-11v22L0 21-18 11v-22z", "M-18-11 0-1l18-10M0-1v22"],
  trapezoid: ["M-11-14h22l10 27h-42z"],
  rhombus: ["M0-23 16 0 0 23-16 0z"],
  rectangle: ["M-21-12h42v24h-42z"],
};

/** @param {string} name @param {number} [scale] */
export function shape(name, scale = 1) {
  const [outline, edges] = SHAPES[name];
  return svg(
    "g",
    { class: "shape", transform: `scale(${scale})` },
    svg("path", { d: outline }),
    edges && svg("path", { class: "edges", d: edges }),
  );
}

/**
 * Until it has a shape, a piece shows a letter.
 * @param {number} seat
 * @param {string | null} name
 */
export function piece(seat, name) {
  const node = svg(
    "g",
    { class: "piece" },
    svg("g", {}, svg("circle", { r: 40 }), name ? shape(name, 1.15) : svg("text", { y: 15 }, "ABCDEF"[seat])),
  );
  node.style.setProperty("--piece", seatColour(seat));
  return node;
}

/** @param {string} kind @param {string} d */
const path = (kind, d) => svg("path", { class: kind, d });
/** @param {string} kind @param {string | number} words @param {number} y */
const text = (kind, words, y) => svg("text", { class: kind, y }, words);
/** @param {number} coins @param {number} x @param {number} y */
const price = (coins, x, y) =>
  svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("rect", { class: "coin", x: -27, y: -15, width: 54, height: 30, rx: 15 }),
    text("on-coin", `−${coins}`, 10),
  );
const SHIELD = "M0-24 20-17V0q0 17-20 25Q-20 17-20 0v-17z";

/** Points at the viewer's own piece. */
export const youFlag = () =>
  svg("g", { class: "you-flag" }, path("", "M-44-84h88v40H10L0-32l-10-12h-34z"), text("", "You", -52));

export const ICONS = {
  /** @param {number | string} [amount] */
  coins: (amount = "") => [svg("circle", { class: "coin", r: 22 }), text("on-coin", amount, 10)],
  /** @param {string} pile */
  card: (pile) => [
    svg("rect", { class: pile === "white" ? "pile white" : "pile", x: -17, y: -23, width: 34, height: 46, rx: 6 }),
    text(pile === "white" ? "on-coin" : "on-pile", "?", 10),
  ],
  defense: () => path("shield", SHIELD),
  super_defense: () => [
    path("coin", SHIELD),
    path("solid", "M0-14l3.5 9 9.5.5-7.5 6 2.5 9.5L0 6l-8 5 2.5-9.5-7.5-6L-3.5-5z"),
  ],
  attack: () => path("bolt", "M6-25-17 5H-3l-4 20L17-6H3z"),
  "2x": () => [svg("circle", { class: "shield", r: 23 }), text("on-pile", "2x", 9)],
  skip: () => [svg("circle", { class: "pile", r: 23 }), path("light", "M-10-11h7v22h-7zM3-11h7v22H3z")],
  start: () => path("solid", "M-13-20 21 0-13 20z"),
  shortcut: () => [path("trail", "M-30 24Q-26-10 8-10"), path("solid", "M6-28 34-10 6 8z"), price(2, 16, 22)],
  bridge: () =>
    path("solid", "M-32-14h64v32H18a18 20 0 0 0-36 0h-14zM-32-24h7v10h-7zM25-24h7v10h-7zM-13-21h7v7h-7zM6-21h7v7H6z"),
  /** A barrier across the way. @param {number} coins */
  toll: (coins) => [
    path("solid", "M-38-22h10v52h-10z"),
    path("barrier", "M-34-20h72v14h-72z"),
    path("bolt", "M-20-20h12v14h-12zM4-20h12v14H4zM28-20h10v14H28z"),
    price(coins, 8, 16),
  ],
  special: () => svg("circle", { class: "vacant", r: 24 }),
  goal: () => [
    path("coin", "M-11-34h22l18 13 7 21-7 21-18 13h-22l-18-13-7-21 7-21z"),
    path(
      "facets",
      "M0-17 16-5 10 14h-20l-6-19zM-11-34 0-17l11-17M29-21 16-5 36 0M29 21 10 14l1 20M-29 21l19-7-1 20M-29-21-16-5-36 0",
    ),
  ],
};

/**
 * One of the drawings above, to stand in a line of text. Without a label it is only decoration.
 * @param {Child} drawing
 * @param {string | null} [label]
 * @param {number} [radius]
 */
export const inline = (drawing, label, radius = 28) =>
  svg(
    "svg",
    {
      class: "mark shape-art",
      viewBox: `${-radius} ${-radius} ${2 * radius} ${2 * radius}`,
      ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }),
    },
    drawing,
  );
