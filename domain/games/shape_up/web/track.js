// Lays a board's spaces out as a path that winds down the page, and draws what is printed on them.
import { svg } from "turnlog/board";
import { ICONS, shape } from "./art.js";

const ROW_HEIGHT = 118;

/** @param {ShapeUp.Space[]} spaces @param {boolean} narrow */
export function layOut(spaces, narrow) {
  const cols = Math.max(6, Math.ceil(Math.sqrt(spaces.length * (narrow ? 1.1 : 1.6))));
  /** @param {number} space */
  const centre = (space) => {
    const [row, along] = [Math.floor(space / cols), space % cols];
    return [100 * (row % 2 ? cols - 1 - along : along) + 50, ROW_HEIGHT * row + 50];
  };
  return { centre, width: 100 * cols, height: ROW_HEIGHT * (Math.ceil(spaces.length / cols) - 1) + 100 };
}

/** @param {ShapeUp.Space} space @param {string} [special] */
function printed({ kind = "plain", coins = 0, card, to }, special) {
  const drawings = [
    special ? shape(special, 1.15) : kind !== "plain" && ICONS[kind](to),
    coins > 0 && ICONS.coins(coins),
    card && ICONS.card(card),
  ].filter(Boolean);
  const scale = drawings.length > 1 ? 0.7 : 1;
  return drawings.map((drawing, n) =>
    svg("g", { transform: `translate(${(n - (drawings.length - 1) / 2) * 30} 9) scale(${scale})` }, drawing),
  );
}

/**
 * @param {ShapeUp.Space[]} spaces
 * @param {Record<string, number>} specials
 * @param {ReturnType<typeof layOut>} layout
 */
export function drawTrack(spaces, specials, { centre }) {
  const specialOn = new Map(Object.entries(specials).map(([name, space]) => [space, name]));
  return [
    svg("polyline", { class: "ribbon", points: spaces.map((_, number) => centre(number)).join(" ") }),
    spaces.map((space, number) =>
      svg(
        "g",
        { class: `space zone-${space.zone} kind-${space.kind ?? "plain"}`, transform: `translate(${centre(number)})` },
        svg("rect", { class: "ground", x: -47, y: -47, width: 94, height: 94, rx: 16 }),
        svg("text", { class: "index", x: -40, y: -24 }, number),
        printed(space, specialOn.get(number)),
      ),
    ),
  ];
}
