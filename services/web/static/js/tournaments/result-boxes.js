// The boxes in which a result is typed, and the keys that move between them.
import { $$, dataOf, delegate, find } from "../dom.js";
import { required } from "../required.js";
import { parseResult } from "./typed-result.js";

/** @param {HTMLFormElement} form */
export const boxesOf = (form) => $$("input.place-box", form);

/** The result that a form holds, in boxes or in radio buttons. @param {HTMLFormElement} form */
export function resultIn(form) {
  const fields = $$("input[data-entrant]", form).filter(({ type, checked }) => type !== "radio" || checked);
  const { measure, lowWins } = required(find("[data-measure]", form), "the form's measure").dataset;
  return parseResult(
    /** @type {import("./typed-result.js").Measure} */ (measure),
    fields.map((field) => ({ entrant: dataOf(field, "entrant"), text: field.value.trim() })),
    { drawn: find("input[data-drawn]", form)?.value, lowWins: lowWins !== undefined },
  );
}

/** @param {HTMLInputElement} box @param {number} step @returns {HTMLInputElement | undefined} */
function neighbour(box, step) {
  const boxes = boxesOf(required(box.form, "the box's form"));
  return boxes[boxes.indexOf(box) + step];
}

delegate("focusin", "input.place-box", (box) => box.select());

// A place or a number of games is one key, which moves on to the next name.
delegate("input", "input.place-box[maxlength='1']", (box) => {
  if (!box.value) return;
  const next = box.validity.valid ? (neighbour(box, 1) ?? box) : box;
  next.focus();
  next.select();
});

// A score ends with a space. So does Enter, until the last score is in.
delegate("keydown", "input.place-box", (box, event) => {
  const next = neighbour(box, 1);
  const ended = box.value && box.validity.valid ? 1 : 0;
  const steps = { ArrowDown: 1, ArrowUp: -1, Backspace: box.value ? 0 : -1, " ": ended };
  const step = event.key === "Enter" && next?.validity.valueMissing ? ended : /** @type {Fields} */ (steps)[event.key];
  if (step || event.key === " ") event.preventDefault();
  if (step) neighbour(box, Number(step))?.focus();
});

// Some phones' number pads have no minus and no plus.
delegate("click", "button[data-full-keyboard]", ({ form }) => {
  const boxes = boxesOf(required(form, "the button's form"));
  for (const box of boxes) box.inputMode = "text";
  boxes[0].focus();
});
