// Results, reports, confirmations and corrections, on their way into the outbox.
import { $$, dataOf, delegate, fill, find, h } from "../dom.js";
import { fieldsOf, handle } from "../live/forms.js";
import { onEachRefresh, refresh } from "../live/refresh.js";
import { outbox } from "../outbox/index.js";
import { Problem } from "../problem.js";
import { ask, toast } from "../ui.js";
import { effectsOf } from "./effects.js";
import { focusNext } from "./go-to-table.js";
import { boxesOf, resultIn } from "./result-boxes.js";
import { inWords } from "./typed-result.js";
import "./clash.js"; // The outbox's tray needs it just when the network is least to be trusted.

/** @param {HTMLFormElement} form @returns {SeenTable} */
const tableOf = (form) => JSON.parse(dataOf(form, "seen"));

/**
 * The table's version when its form was first typed in. A refresh after that does not change the boxes,
 * so their author has not seen what it brought.
 * @type {WeakMap<HTMLFormElement, number>}
 */
const typedAt = new WeakMap();

delegate("input", "form[data-seen] input", ({ form }) => {
  if (form && !typedAt.has(form)) typedAt.set(form, tableOf(form).version);
});
delegate("reset", "form[data-seen]", (form) => typedAt.delete(form));

/** @param {HTMLFormElement} form @param {Fields} [more] @returns {ResultEntry} */
function entryFrom(form, more, result = resultIn(form)) {
  const [method, path] = dataOf(form, "send").split(" ");
  const table = tableOf(form);
  const unsent = outbox.get(table.path);
  const behind = unsent?.state === "waiting" || unsent?.refusal?.slug === "stale-version";
  const seen = behind ? unsent.body.expected_version : (typedAt.get(form) ?? table.version);
  const confirming = path.endsWith("/confirm");
  return {
    slot: table.path,
    kind: "result",
    method,
    path,
    body: { ...(!confirming && result), ...more, expected_version: confirming ? table.version : seen },
    title: `Round ${table.round}, table ${table.number}`,
    typed: (confirming ? "Confirming " : "") + inWords({ ...result, ...more }, table),
    page: location.pathname,
    result: { ...result, provisional: Boolean(more?.provisional) },
    boxes: boxesOf(form).map(({ value }) => value),
    entrants: table.entrants,
  };
}

/** Once it is in the outbox, the form need no longer be kept from a refresh. @param {HTMLFormElement} form */
function release(form) {
  typedAt.delete(form);
  delete form.dataset.edited;
}

/** @param {HTMLFormElement} form @param {ResultEntry} entry */
function put(form, entry) {
  release(form);
  outbox.put(entry);
}

handle("result", async (form, submitter) => {
  put(form, entryFrom(form, { provisional: submitter?.getAttribute("value") === "provisional" }));
  focusNext(form);
  return false;
});

handle("report", async (form) => {
  put(form, entryFrom(form));
  form.closest("dialog")?.close();
  return false;
});

handle("confirm", async (form) => {
  put(form, entryFrom(form, {}, JSON.parse(dataOf(form, "report"))));
  return false;
});

handle("correction", async (form) => {
  const entry = entryFrom(form, fieldsOf(form));
  try {
    const effects = await effectsOf(entry.path, entry.body);
    const danger = Boolean(entry.body.discard_later_rounds);
    if (await ask("What would change", effects, { confirm: "Save the result", danger })) put(form, entry);
  } catch (error) {
    if (!(error instanceof Problem && error.slug === "stale-version")) throw error;
    put(form, entry); // It is refused there too, and kept while its author compares the two.
  }
  return false;
});

/** Marks each form whose table has something in the outbox, and shows what that is after a reload. */
function showUnsent() {
  for (const form of $$("form[data-seen]:has(.place-box)")) {
    const entry = /** @type {(ResultEntry & OutboxEntry) | undefined} */ (outbox.get(tableOf(form).path));
    const [boxes, mark] = [boxesOf(form), find(".unsent", form)];
    const label = entry && (entry.state === "refused" ? "Not saved" : "Not sent yet");
    form.toggleAttribute("data-unsent", Boolean(entry));
    if (mark) fill(mark, label && h("span", { class: `badge ${entry.refusal ? "bad" : "warn"}` }, label));
    const fits = entry?.boxes?.length === boxes.length && `${entry.entrants}` === `${tableOf(form).entrants}`;
    if (!fits || "edited" in form.dataset) continue;
    for (const [index, box] of boxes.entries()) if (box.value !== entry.boxes[index]) box.value = entry.boxes[index];
  }
}
onEachRefresh(showUnsent);

/** @param {OutboxEntry} entry @param {unknown} answer */
function announce({ path }, answer) {
  const table = path.endsWith("/result") ? /** @type {ResultAnswer} */ (answer).table : /** @type {Table} */ (answer);
  if (path.endsWith("/confirm")) toast(`Table ${table.number} is confirmed.`);
  else if (path.endsWith("/report")) toast(table.report ? "Reported." : "The result stands.");
  else if (table.report) toast(`Table ${table.number} is your own, so somebody else must confirm it.`, "warn");
}

outbox.listen(async ({ type, entry, answer }) => {
  if (entry.kind !== "result") return;
  if (type === "stored") announce(entry, answer);
  const form = $$("form[data-seen]:has(.place-box)").find((each) => tableOf(each).path === entry.slot);
  if (outbox.get(entry.slot)) return showUnsent();
  const mark = form && find(".unsent", form);
  if (mark) fill(mark, type === "stored" && h("span", { class: "badge good" }, "Saved"));
  if (type === "stored" && form?.dataset.go && !("edited" in form.dataset)) return location.assign(form.dataset.go);
  if (type !== "stored") showUnsent();
  await refresh();
  if (form && !outbox.get(entry.slot) && !("edited" in form.dataset)) form.reset();
});
