// Reads the fields of templates/game-options.html. Only the chosen game's are enabled.
import { post } from "./api.js";
import { $$, dataOf } from "./dom.js";
import { withQuery } from "./query.js";

/**
 * The options `before`, with the form's changes. Files are read apart, by `optionFiles`.
 * @param {HTMLFormElement} form
 * @param {Fields} [before]
 */
export function gameOptions(form, before = {}) {
  const options = { ...before };
  for (const box of $$("input[data-resets]:enabled:checked", form)) delete options[dataOf(box, "resets")];
  for (const list of $$("select[data-option]:enabled", form)) options[dataOf(list, "option")] = list.value;
  for (const input of $$("input[data-option]:enabled:not([type=file])", form)) {
    const name = dataOf(input, "option");
    if (input.type === "checkbox") options[name] = input.checked;
    else if (input.value) options[name] = Number(input.value);
    else delete options[name];
  }
  return options;
}

/**
 * The options that were given as files, as the game reads them.
 * @param {HTMLFormElement} form
 * @param {string} game
 */
export async function optionFiles(form, game) {
  /** @type {Fields} */
  const options = {};
  for (const input of $$("input[data-option][type=file]:enabled", form)) {
    const [option, file] = [dataOf(input, "option"), input.files?.[0]];
    if (file)
      options[option] = await post(withQuery("/play/board", { game, option }), file, {
        type: "application/octet-stream",
      });
  }
  return options;
}
