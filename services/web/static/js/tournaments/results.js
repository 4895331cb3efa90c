// Entering results: by keyboard at the desk, by tapping as a player, and correcting with a preview.
import { call } from "../api.js";
import { $$, dataOf, delegate, find, h, targetOf } from "../dom.js";
import { fieldsOf, handle, send } from "../live/forms.js";
import { withQuery } from "../query.js";
import { required } from "../required.js";
import { ask, toast } from "../ui.js";
import { search } from "./page.js";
import { parseResult } from "./parsing.js";
import { storeAndSend } from "./unsent.js";

/** @param {HTMLFormElement} form */
const placeFields = (form) =>
  /** @type {FormControl[]} */ ($$("[data-entrant]:not([type=radio]), [data-entrant]:checked", form));

/** @param {HTMLFormElement} form */
const resultIn = (form) =>
  parseResult(placeFields(form).map((field) => ({ entrant: dataOf(field, "entrant"), place: field.value })));

/** @param {HTMLFormElement} form @param {Fields} [more] */
function sendResult(form, more) {
  const [method, path] = dataOf(form, "send").split(" ");
  const [, round, table] = required(path.match(/rounds\/(\d+)\/tables\/(\d+)/), `a table in ${path}`);
  const typed = placeFields(form)
    .map(({ value }) => value)
    .join(" ");
  return storeAndSend(method, path, { ...resultIn(form), ...more }, `Round ${round}, table ${table}, places ${typed}.`);
}

/** Whether the table was found by typing its number, as when entering a pile of result slips. */
let fromSlip = false;

/**
 * After a result slip, focuses the box for the next slip's table number. Otherwise, the next table with no result.
 * @param {HTMLFormElement} form
 */
function focusNext(form) {
  const open = $$("form[data-handler=result]");
  const index = open.indexOf(form);
  const next = [...open.slice(index + 1), ...open.slice(0, index)].find((each) => each.ariaBusy !== "true");
  const box = find("input#find-table");
  if (!fromSlip || !box) return (next ? find("input.place-box", next) : find("[data-fallback-focus]"))?.focus();
  fromSlip = false;
  box.value = "";
  box.focus();
  search("");
}

handle("result", async (form, submitter) => {
  const provisional = submitter?.getAttribute("value") === "provisional";
  const saving = sendResult(form, { provisional });
  focusNext(form);
  try {
    const { table } = /** @type {ResultAnswer} */ (await saving);
    if (table.report) toast(`Table ${table.number} is your own, so somebody else must confirm it.`, "warn");
  } catch (error) {
    toast(`${form.ariaLabel} was not saved.`, "bad");
    throw error;
  }
});

handle("report", (form) => sendResult(form));

handle("correction", async (form) => {
  /** @type {Fields} */
  const body = { ...fieldsOf(form), ...resultIn(form) };
  const [, path] = dataOf(form, "send").split(" ");
  const { changes } = /** @type {ResultAnswer} */ (await call("PUT", withQuery(path, { preview: true }), body));
  // The list takes the focus, so that a second Enter does not save what has not been read.
  const effects = h(
    "ul",
    { class: "effects", tabindex: -1, autofocus: true },
    changes?.sentences.map((sentence) => h("li", {}, sentence)),
  );
  const work = async () => {
    const { table } = /** @type {ResultAnswer} */ (await send(form, body));
    if (table.report) toast("It is your own table, so somebody else must confirm it.", "warn");
    else toast("Saved.");
  };
  return Boolean(
    await ask("What would change", effects, {
      confirm: "Save the result",
      danger: Boolean(body.discard_later_rounds),
      work,
    }),
  );
});

delegate("focusin", "input.place-box", (box) => box.select());

/** @param {HTMLInputElement} box @param {number} step @returns {HTMLInputElement | undefined} */
function neighbour(box, step) {
  const boxes = $$("input.place-box", required(box.form, "the place box's form"));
  return boxes[boxes.indexOf(box) + step];
}

// One key a player: a digit moves on to the next name, and Backspace in an empty box goes back.
delegate("input", "input.place-box", (box) => {
  if (!box.value) return;
  const next = box.validity.valid ? (neighbour(box, 1) ?? box) : box;
  next.focus();
  next.select();
});

/** @param {HTMLInputElement} box */
async function goToTable(box) {
  const number = box.value.trim();
  fromSlip = true;
  const shown = () => find(/^\d+$/.test(number) ? `[data-table="${number}"] input.place-box` : "input.place-box");
  if (!/^\d+$/.test(number) || !shown()) await search(number);
  const first = shown();
  if (first) return first.focus();
  toast("No table like that is waiting for a result.", "warn");
  box.select();
}

delegate("keydown", "input#find-table", (box, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  goToTable(box);
});

delegate("keydown", "input.place-box", (box, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1, Backspace: box.value ? 0 : -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  neighbour(box, step)?.focus();
});

document.addEventListener("keydown", (event) => {
  const box = find("input#find-table");
  if (event.key !== "/" || !box || targetOf(event).matches("textarea, input:not(.place-box, #find-table)")) return;
  event.preventDefault();
  box.focus();
  box.select();
});
