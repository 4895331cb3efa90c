// Fills the settings form from a preset, so that the director sees each setting and can still change it.
import { $, $$, dataOf, fill } from "../dom.js";

/**
 * @typedef {object} Preset
 * @property {string} [game]
 * @property {number} [table_size]
 * @property {number} [min_table_size]
 * @property {Record<string, number[]>} [points]
 * @property {number} [draw_points]
 * @property {number} [best_of]
 * @property {string[]} tiebreaks
 */

/** @param {HTMLElement} option @returns {Preset} */
const presetOf = (option) => JSON.parse(dataOf(option, "settings"));

/** @param {HTMLFormElement} form @param {Preset} preset */
function summary(form, { points, table_size: size, draw_points: draw, best_of: games }) {
  const tiebreaks = $$("select[name=tiebreak]", form).flatMap((each) =>
    each.value ? each.selectedOptions[0].text : [],
  );
  const parts = [`${points?.[String(size)][0]} for a win`, draw && `${draw} for a draw`, games && `best of ${games}`];
  return `${parts.filter(Boolean).join(", ")}. Tiebreaks: ${tiebreaks.join(", ")}.`;
}

/** @param {HTMLFormElement} form */
export function applyPreset(form) {
  const menu = $("select[name=preset]", form);
  const preset = presetOf(menu.selectedOptions[0]);
  /** @param {string} name @param {string | number | undefined} value */
  const set = (name, value) => {
    /** @type {FormControl} */ ($(`[name=${name}]`, form)).value = String(value ?? "");
  };
  if (!("begun" in menu.dataset)) {
    const game = $("input[name=game]", form).value;
    if (!game || [...menu.options].some((option) => presetOf(option).game === game)) set("game", preset.game);
    if (preset.table_size) set("table_size", preset.table_size);
    set("min_table_size", preset.min_table_size);
  }
  set("draw_points", preset.draw_points);
  set("best_of", preset.best_of);
  for (const row of $$("[data-size]", form))
    $("input", row).value = preset.points?.[dataOf(row, "size")]?.join(" ") ?? "";
  for (const [index, select] of $$("select[name=tiebreak]", form).entries())
    select.value = preset.tiebreaks[index] ?? "";
  fill($("#preset-summary"), menu.value && summary(form, preset)).hidden = !menu.value;
}
