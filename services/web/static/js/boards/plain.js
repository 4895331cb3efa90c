// For a game that has no renderer: its position as a list, and a button for each legal action.
import { fill, h } from "../dom.js";
import { capitalise } from "../words.js";

/** @param {unknown} value */
const asText = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));
/** @param {string} name */
const spaced = (name) => name.replace(/[-_]/g, " ");

/** @param {Action} action */
function label({ type, ...fields }) {
  const details = Object.entries(fields).map(([name, value]) => `${spaced(name)} ${asText(value)}`);
  return [capitalise(spaced(type)), ...details].join(", ");
}

/** @param {HTMLElement} element @param {BoardSettings} settings @returns {GameBoard} */
export function createBoard(element, { play }) {
  return {
    show(match, { playing }) {
      const rows = Object.entries(match.position).map(([name, value]) => [
        h("dt", {}, capitalise(spaced(name))),
        h("dd", {}, asText(value)),
      ]);
      fill(element, h("dl", { class: "plain-position" }, rows));
      if (!play) return;
      /** @param {Action} action */
      const offer = (action) => h("button", { type: "button", onclick: () => play.onAction(action) }, label(action));
      fill(play.controls, playing && h("div", { class: "row" }, match.legal.map(offer)));
    },
  };
}
