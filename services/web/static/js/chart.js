// A line chart that fits its box. Lines differ by dash and by the mark at their end, as well as by colour.
import { fill, svg } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [30, 24, 12, 20];
const DASHES = ["", "7 3", "2 3", "9 3 2 3", "4 4", "12 4"];

/** @typedef {{ values: number[], colour?: string, mark?: () => Node }} Line */

/**
 * A few round numbers for an axis, evenly spaced, from at or below `least` to at or above `most`.
 * @param {number} least
 * @param {number} most
 */
export function ticks(least, most) {
  const rough = (most - least || 1) / 3;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(1, last - first) + 1 }, (_, n) => Number(((first + n) * step).toFixed(6)));
}

/**
 * Draws lines of equal length. `ends` label the x axis, `levels` the y axis, `shaded` are indexes to grey out,
 * `marked` get a pointer, and `onPick` gets the index that is clicked. Returns a function that moves the cursor.
 * @param {HTMLElement} box
 * @param {Line[]} lines
 * @param {{ label: string, ends: string[], height?: number, levels?: number[], shaded?: number[], marked?: number[], onPick?: (index: number) => void }} options
 */
export function lineChart(box, lines, { label, ends, height = 150, shaded = [], marked = [], onPick, ...fixed }) {
  const values = lines.flatMap((line) => line.values);
  const last = Math.max(1, lines[0].values.length - 1);
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const levels = fixed.levels ?? ticks(least, most);
  const cursor = svg("line", { class: "cursor", y1: TOP, y2: height - BOTTOM });
  let width = 0;
  /** @type {number | null} */
  let cursorIndex = null;
  /** @param {number} index */
  const x = (index) => LEFT + ((width - LEFT - RIGHT) * index) / last;
  /** @param {number} value */
  const y = (value) =>
    height - BOTTOM - ((height - TOP - BOTTOM) * (value - levels[0])) / (levels[levels.length - 1] - levels[0]);

  /** @param {number | null} index */
  function moveCursor(index) {
    cursorIndex = index;
    cursor.setAttribute("transform", `translate(${index === null ? -10 : x(index)})`);
  }

  /** @param {Line} line @param {number} number */
  function drawLine({ values: series, colour, mark }, number) {
    const [endX, endY] = [x(series.length - 1), y(series[series.length - 1])];
    const points = series.map((value, index) => `${x(index).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
    const end = mark?.();
    return svg(
      "g",
      { color: colour },
      svg("polyline", { points, "stroke-dasharray": DASHES[number % DASHES.length] || null }),
      end instanceof SVGElement
        ? svg(
            "svg",
            {
              x: endX + 3,
              y: endY - 9,
              width: 18,
              height: 18,
              viewBox: end.getAttribute("viewBox"),
              class: "shape-art",
            },
            [...end.children],
          )
        : svg("circle", { cx: endX, cy: endY, r: 3.5, fill: "currentColor" }),
    );
  }

  function draw() {
    if (box.clientWidth === width || box.clientWidth <= LEFT + RIGHT) return;
    width = box.clientWidth;
    /** @param {MouseEvent} event */
    const onclick = ({ offsetX }) => onPick?.(Math.round(((offsetX - LEFT) * last) / (width - LEFT - RIGHT)));
    fill(
      box,
      svg(
        "svg",
        { class: "chart", width, height, role: "img", "aria-label": label, onclick },
        shaded.map((index) =>
          svg("rect", { class: "shaded", x: x(index - 1), y: TOP, width: x(1) - x(0), height: height - TOP - BOTTOM }),
        ),
        levels.map((level) => [
          svg("line", { x1: LEFT, x2: width - RIGHT, y1: y(level), y2: y(level) }),
          svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, level),
        ]),
        svg("text", { x: LEFT, y: height - 4 }, ends[0]),
        svg("text", { x: width - RIGHT, y: height - 4, "text-anchor": "end" }, ends[1]),
        marked.map((index) => svg("path", { class: "marked", d: `M${x(index)} ${TOP - 2}l-4 -8h8z` })),
        lines.map(drawLine),
        cursor,
      ),
    );
    moveCursor(cursorIndex);
  }

  box.style.height = `${height}px`;
  new ResizeObserver(draw).observe(box);
  return moveCursor;
}
