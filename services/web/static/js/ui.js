// Small pieces of interface that many pages share.
import { post } from "./api.js";
import { $, h, svg } from "./dom.js";
import { Problem } from "./problem.js";
import { forPeople } from "./refusals.js";

/**
 * @param {string} text
 * @param {"good" | "warn" | "bad"} [kind]
 * @param {Promise<unknown>} [until] It stays for a few seconds, and longer while this is pending.
 */
export function toast(text, kind = "good", until = Promise.resolve()) {
  const note = h("p", { class: `notice ${kind}` }, text);
  $("#toasts").append(note);
  setTimeout(() => until.then(() => note.remove()), kind === "good" ? 3000 : 7000);
}

/**
 * Runs `work`, unless the control is still busy with the last press. A refusal goes to `onRefused`.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 * @param {(text: string) => void} [onRefused]
 */
export async function busy(control, work, onRefused = (text) => toast(text, "bad")) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    onRefused(forPeople(error));
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * Goes to a page, and never resolves: a control that waits for it stays busy, so a second press starts nothing.
 * @param {string} href
 * @returns {Promise<never>}
 */
export function leaveFor(href) {
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  location.assign(href);
  return new Promise(() => {});
}

/** @param {string} label @param {() => unknown} work @param {Attributes} [attributes] */
export function button(label, work, attributes) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => busy(element, work));
  return element;
}

/** @param {FormData} data */
const textFields = (data) =>
  Object.fromEntries([...data].flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])));

/**
 * Calls `work` in place of submitting, with the text fields and with all the form's data, files included.
 * A refusal shows at the foot of the form.
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>, data: FormData) => unknown} work
 */
export function onSubmit(form, work) {
  const alert = h("p", { class: "notice bad", role: "alert" });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    alert.remove();
    /** @param {string} text */
    const onRefused = (text) => {
      alert.textContent = text;
      form.append(alert);
      alert.scrollIntoView({ block: "nearest" });
    };
    const data = new FormData(form);
    busy(event.submitter ?? form, () => work(textFields(data), data), onRefused);
  });
}

/**
 * A dialog around `body`. Resolves to its fields, or to null if it is dismissed.
 * With `work`, it stays open until work(fields) has succeeded, so a refusal loses nothing that was typed.
 * @param {string} title
 * @param {Child} body
 * @param {{ confirm?: string, cancel?: boolean, danger?: boolean, work?: (fields: Record<string, string>) => unknown }} [options]
 * @returns {Promise<Record<string, string> | null>}
 */
export function ask(title, body, { confirm = "OK", cancel = true, danger = false, work } = {}) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { "aria-label": title });
    const buttons = h(
      "div",
      { class: "row" },
      h("button", { class: danger ? "primary danger" : "primary" }, confirm),
      cancel && h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
    );
    const form = dialog.appendChild(h("form", { class: "stack", method: "dialog" }, h("h2", {}, title), body, buttons));
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(null);
    });
    onSubmit(form, async (fields) => {
      await work?.(fields);
      resolve(fields);
      dialog.close();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * The QR code of a path on this site. Its `dataset.url` is the address as phones reach it.
 * @param {string} path
 * @param {string} [label]
 */
export async function qrCode(path, label = "QR code") {
  const { url, size, outline } = await post("/qr", { path });
  const attributes = { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "data-url": url };
  return svg("svg", attributes, svg("path", { d: outline }));
}

/**
 * An address with a button that copies it. Plain HTTP has no `navigator.clipboard`.
 * @param {string} text
 * @param {string} [label]
 */
export function copyable(text, label = "Link") {
  const input = h("input", { class: "grow", readonly: true, value: text, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const copy = () => {
    input.select();
    if (document.execCommand("copy")) toast("Copied.");
  };
  return h("div", { class: "row" }, input, button("Copy", copy));
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
