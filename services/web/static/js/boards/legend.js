// The key to a board's symbols.
import { h } from "../dom.js";

/** @param {Board} board */
export const drawLegend = ({ legend }) =>
  legend &&
  h(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    legend().map(([picture, name, meaning]) =>
      h("li", {}, picture, h("span", {}, h("strong", {}, name), meaning && ` ${meaning}`)),
    ),
  );
