// Lays a board's spaces out as a path that winds down the page, and draws what is printed on them.
import { svg } from "turnlog/board";
import { ICONS, shape } from "./art.js";
import { spaceText, tollOn } from "./wording.js";

const ROW_HEIGHT = 118;

/** @param {ShapeUp.Space[]} spaces @param {boolean} narrow */
export function layOut(spaces, narrow) {
  const cols = Math.max(6, Math.ceil(Math.sqrt(spaces.length * (narrow ? 1.4 : 1.6))));
  /** @param {number} space */
  const centre = (space) => {
    const [row, along] = [Math.floor(space / cols), space % cols];
    return [100 * (row % 2 ? cols - 1 - along : along) + 50, ROW_HEIGHT * row + 50];
  };
  return { centre, width: 100 * cols, height: ROW_HEIGHT * (Math.ceil(spaces.length / cols) - 1) + 100 };
}

/** @param {ShapeUp.Space[]} spaces @param {number} number @param {string} [special] */
function printed(spaces, number, special) {
  const { kind = "plain", coins = 0, card } = spaces[number];
  const icon = kind === "danger" ? ICONS.toll(tollOn(spaces, number)) : kind !== "plain" && ICONS[kind]();
  const drawings = [
    special ? shape(special, 1.15) : icon,
    coins > 0 && ICONS.coins(coins),
    card && ICONS.card(card),
  ].filter(Boolean);
  const scale = drawings.length > 1 ? 0.7 : 1;
  return drawings.map((drawing, n) =>
    svg("g", { transform: `translate(${(n - (drawings.length - 1) / 2) * 30} 9) scale(${scale})` }, drawing),
  );
}

/** A dotted path from a shortcut to the edge of the space where it comes out. @param {Point} from @param {Point} to */
function shortcutPath([x0, y0], [x1, y1]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const degrees = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const line = `M42 0Q${length / 2} ${-Math.min(60, length / 6)} ${length - 44} 0`;
  return svg(
    "g",
    { class: "shortcut-path", transform: `translate(${x0} ${y0}) rotate(${degrees})` },
    svg("path", { class: "verge", d: line }),
    svg("path", { class: "steps", d: line }),
    svg("path", { class: "tip", d: `M${length - 50}-20l34 24-38 16z` }),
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
        printed(spaces, number, specialOn.get(number)),
        svg("title", {}, spaceText(spaces, number, specialOn.get(number))),
      ),
    ),
    spaces.map(({ to }, number) => to != null && shortcutPath(centre(number), centre(to))),
  ];
}
