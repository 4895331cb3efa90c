// Puts each picture under the heading of the rules that it shows.
import { mountBoard } from "../boards/index.js";
import { drawLegend } from "../boards/legend.js";
import { $$, h } from "../dom.js";
import { pageData } from "../page-data.js";
import { required } from "../required.js";

const headings = $$("article h2");

/**
 * A figure has no match behind it. A board that only shows a position reads no more of one than this.
 * @param {Partial<Match>} parts
 */
const asMatch = (parts) => /** @type {Match} */ (parts);

for (const { game, section, caption, options, positions, seat } of pageData("rules").figures) {
  const surfaces = positions.map(() => h("div"));
  const [board] = await Promise.all(
    positions.map((position, index) =>
      mountBoard(surfaces[index], asMatch({ game, position, names: [], to_act: [] }), { options, seat, tray: false }),
    ),
  );
  const pictures = surfaces.map((surface, index) =>
    h("div", {}, surfaces.length > 1 && h("p", { class: "eyebrow" }, index ? "After" : "Before"), surface),
  );
  const legend = surfaces.length === 1 && drawLegend(board);
  const figure = h(
    "figure",
    {},
    h("div", { class: "pictures" }, pictures),
    legend,
    h("figcaption", { class: "hint" }, caption),
  );
  required(
    headings.find((heading) => heading.textContent === section),
    `the heading ${section}`,
  ).after(figure);
}
