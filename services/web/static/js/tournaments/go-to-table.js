// Going to a table by its number or by a name, as when entering a pile of result slips.
import { $, $$, delegate, fill, find, h, targetOf } from "../dom.js";
import { search } from "../live/lists.js";
import { required } from "../required.js";
import { ask } from "../ui.js";
import { bestMatches } from "./name-search.js";

let fromSlip = false;
/** @type {string[] | null} Keys pressed while a table of another page is being fetched. */
let waitingKeys = null;

const findBox = () => find("input#find-table");
const isNumber = (/** @type {string} */ text) => /^\d+$/.test(text);

/** @param {HTMLElement} round @param {string} typed */
function candidates(round, typed) {
  const cards = $$("[data-table]", round);
  if (isNumber(typed)) {
    const matches = cards.filter(({ dataset }) => Number(dataset.table) === Number(typed));
    return { matches: matches.map((card) => ({ card, name: "" })), sure: matches.length === 1 };
  }
  const people = cards.flatMap((card) =>
    $$("[data-name]", card).map(({ dataset }) => ({ card, name: dataset.name ?? "" })),
  );
  return bestMatches(typed, people);
}

/** A dialog, so that the rest of the slip cannot be typed on in the belief that it is being saved. */
const tell = (/** @type {string} */ title, /** @type {Child} */ body) =>
  ask(title, h("div", { class: "stack tight", tabindex: -1, autofocus: true }, body), {
    confirm: "Back",
    cancel: false,
  });

/** Returns whether the table takes a result. @param {HTMLElement} card */
function enter(card) {
  const first = find("input.place-box", card);
  fromSlip = Boolean(first);
  if (first) first.focus();
  else {
    const correct = h("a", { href: $("a.last", card).href }, "Correct it");
    tell(`Table ${card.dataset.table} has its result`, h("p", {}, "Nothing was changed. ", correct));
  }
  return fromSlip;
}

/** @param {string} typed @param {{ card: HTMLElement, name: string }[]} matches */
function offer(typed, matches) {
  if (!matches.length) return tell(`No table has “${typed}”`, h("p", {}, "Nothing was entered."));
  const choices = matches.slice(0, 12).map(({ card, name }) => {
    const onclick = (/** @type {Event} */ event) => {
      targetOf(event).closest("dialog")?.close();
      enter(card);
    };
    return h("button", { type: "button", onclick }, `${name}, table ${card.dataset.table}`);
  });
  return tell(`Which “${typed}”?`, choices);
}

/** Does to the focused box what the key would have done. @param {string} key */
function replay(key) {
  const box = document.activeElement;
  if (!box?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }))) return;
  if (!(box instanceof HTMLInputElement)) return;
  if (key === "Enter") return box.form?.requestSubmit();
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  if (key === "Backspace") box.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
  else box.setRangeText(key, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} text */
function showWaiting(text) {
  const note = $("#table-wanted");
  fill(note, text).hidden = !text;
}

/** @param {HTMLInputElement} box */
async function goToTable(box) {
  const typed = box.value.trim();
  const round = required(box.closest("section"), "the round");
  if (!typed) return find("input.place-box", round)?.focus();
  box.select();
  /** @type {string[]} */
  const keys = [];
  if ("partial" in round.dataset && !(isNumber(typed) && candidates(round, typed).sure)) {
    waitingKeys = keys;
    showWaiting(`Fetching “${typed}”. What you type meanwhile waits in this page, unsaved. Esc gives up.`);
    await search(typed);
    if (waitingKeys !== keys) return;
    waitingKeys = null;
    showWaiting("");
  }
  const { matches, sure } = candidates(round, typed);
  if (!sure) offer(typed, matches);
  else if (enter(matches[0].card)) keys.forEach(replay);
}

/**
 * After a slip, focuses the box for the next slip's table. Otherwise, the next table that has nothing typed.
 * @param {HTMLFormElement} form
 */
export function focusNext(form) {
  const open = $$("form[data-handler=result]");
  const index = open.indexOf(form);
  const next = [...open.slice(index + 1), ...open.slice(0, index)].find((each) => !("unsent" in each.dataset));
  const box = findBox();
  if (!fromSlip || !box) return (next ? find("input.place-box", next) : find("[data-fallback-focus]"))?.focus();
  fromSlip = false;
  box.value = "";
  box.focus();
  if (new URLSearchParams(location.search).has("q")) search("");
}

document.addEventListener(
  "keydown",
  (event) => {
    const { key, ctrlKey, metaKey } = event;
    if (!waitingKeys || ctrlKey || metaKey) return;
    if (key === "Escape") {
      waitingKeys = null;
      showWaiting("");
    } else if (key.length === 1 || key === "Enter" || key === "Backspace") waitingKeys.push(key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

delegate("keydown", "input#find-table", (box, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  goToTable(box);
});

document.addEventListener("keydown", (event) => {
  const box = findBox();
  if (event.key !== "/" || !box || targetOf(event).matches("textarea, input:not(.place-box, #find-table)")) return;
  event.preventDefault();
  box.focus();
  box.select();
});
