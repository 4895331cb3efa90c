// Adding entrants from a pasted list or a file. The list is previewed as soon as it is there.
import { call } from "../api.js";
import { $, dataOf, delegate, fill, find } from "../dom.js";
import { handle } from "../live/forms.js";
import { Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { toast } from "../ui.js";
import { count } from "../words.js";
import { drawPreview } from "./signup-preview.js";

const TYPING_PAUSE_MS = 400;
/** A choice of one of these changes what the rows and columns are, so those further on no longer hold. */
const OUTERMOST_FIRST = ["sheet", "heading_row"];

/** What the director chose in place of what was detected, by the name of its control. */
let choices = /** @type {Record<string, string>} */ ({});
/** Counts changes to the list and the choices, so that a late answer is dropped. */
let edition = 0;
let previewed = -1;
let timer = 0;

/** @param {HTMLFormElement} form */
const listIn = (form) => $("input[type=file]", form).files?.[0] ?? $("textarea", form).value;

/** @param {HTMLFormElement} form @param {Fields} [more] */
function send(form, more) {
  const { column, second_column, ...others } = choices;
  const joined = column && second_column ? `${column}+${second_column}` : column;
  const path = withQuery(dataOf(form, "list"), { ...others, column: joined, skip_entered: true, ...more });
  return call("POST", path, listIn(form), { type: "text/csv", timeoutMs: 60_000 });
}

/**
 * Resolves to null if the list has changed meanwhile.
 * @param {HTMLFormElement} form
 */
async function preview(form) {
  clearTimeout(timer);
  const asked = edition;
  const answer = /** @type {ImportPreview} */ (await send(form, { preview: true, explain: true }));
  if (asked !== edition) return null;
  previewed = asked;
  drawPreview($(".import-preview", form), answer, choices, typeof listIn(form) !== "string", dataOf(form, "noun"));
  return answer;
}

/** @param {HTMLFormElement} form @param {number} pause */
function changed(form, pause) {
  edition++;
  clearTimeout(timer);
  find(":scope > [role=alert]", form)?.remove();
  const list = listIn(form);
  if (typeof list === "string" && !list.trim()) return void fill($(".import-preview", form));
  /** @param {unknown} error */
  const onError = (error) => {
    fill($(".import-preview", form));
    if (!(error instanceof Problem)) throw error;
    toast(error.message, "bad");
  };
  timer = setTimeout(() => preview(form).catch(onError), pause);
}

delegate("input", "#import textarea", (textarea) => {
  const form = $("form#import");
  const file = $("input[type=file]", form);
  if (file.value || !textarea.value.trim()) choices = {};
  file.value = "";
  changed(form, TYPING_PAUSE_MS);
});

delegate("change", "#import input[type=file]", () => {
  const form = $("form#import");
  $("textarea", form).value = "";
  choices = {};
  changed(form, 0);
});

delegate("change", "#import .import-preview [name]", (target) => {
  const { name, value, type, checked } = /** @type {HTMLInputElement} */ (target);
  if (OUTERMOST_FIRST.includes(name)) {
    const kept = ["encoding", "with_waiting", ...OUTERMOST_FIRST.slice(0, OUTERMOST_FIRST.indexOf(name))];
    choices = Object.fromEntries(Object.entries(choices).filter(([each]) => kept.includes(each)));
  }
  if (type === "checkbox" ? checked : value) choices[name] = value;
  else delete choices[name];
  changed($("form#import"), 0);
});

delegate("reset", "form#import", (form) => {
  choices = {};
  edition++;
  clearTimeout(timer);
  fill($(".import-preview", form));
});

handle("import", async (form) => {
  const list = listIn(form);
  if (typeof list === "string" && !list.trim())
    throw new Problem(400, { detail: "Paste some names, or choose a file." });
  if (previewed !== edition) {
    // Pressed before the preview came. Whatever needs a look gets one first.
    const answer = await preview(form);
    if (!answer || answer.problem || answer.warnings.length) return false;
  }
  const { added, entrants = [] } = /** @type {Imported} */ (await send(form));
  const waiting = entrants.filter(({ status }) => status === "waiting").length;
  toast(`Added ${count(added, dataOf(form, "noun"))}${waiting ? `, ${waiting} of them to the waiting list` : ""}.`);
});
