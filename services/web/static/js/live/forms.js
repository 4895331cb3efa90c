// Sends the forms of a live page to the API. templates/forms.html writes them:
//
//   data-send="POST /v1/…"  the method and path; {name} in the path takes that field's value
//   data-body='{"a": 1}'    what is sent beside the fields
//   data-done, data-go      the message to show afterwards, and the page to go to
//   data-reset-late         the fields keep their values until the page shows the outcome
//   data-handler            the name of a function given to `handle`, which then does the sending
import { call } from "../api.js";
import { $, dataOf, delegate, find, h, targetOf } from "../dom.js";
import { required } from "../required.js";
import { ask, busy, toast } from "../ui.js";
import { readFields, requestFor } from "./fields.js";
import { refresh, serverNow } from "./refresh.js";

/** @typedef {(form: HTMLFormElement, submitter: HTMLElement | null) => Promise<unknown>} Handler */

/** @type {Map<string, Handler>} */
const handlers = new Map();
/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet();

/**
 * Registers a handler. If it resolves to false, the form is left as it is.
 * @param {string} name
 * @param {Handler} handler
 */
export const handle = (name, handler) => handlers.set(name, handler);

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  readFields(form.querySelectorAll(":is(input, select, textarea)[name]:enabled"), serverNow());

/** @param {HTMLFormElement} form */
export function send(form, fields = fieldsOf(form)) {
  const { method, path, body } = requestFor(dataOf(form, "send"), {
    ...JSON.parse(form.dataset.body ?? "{}"),
    ...fields,
  });
  return call(method, path, body);
}

/** @param {HTMLFormElement} form */
const isOneButton = (form) => !find("input, select, textarea", form) && !form.closest("dialog");

/** @param {HTMLFormElement} form @param {string} text @param {"warn" | "bad"} [kind] @param {Child} [more] */
function showAlert(form, text, kind = "bad", more = null) {
  if (isOneButton(form) || !form.isConnected) return toast(text, kind);
  find("[role=alert]", form)?.remove();
  const alert = form.appendChild(h("p", { class: `notice ${kind}`, role: "alert" }, text, more));
  if (kind === "bad") alert.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function submit(form, submitter) {
  find("[role=alert]", form)?.remove();
  const { handler, done, go } = form.dataset;
  // The feed may report this form's own change before the answer comes. That is not somebody else's change.
  sending.add(form);
  const sent = handler ? required(handlers.get(handler), `the handler ${handler}`)(form, submitter) : send(form);
  const answer = /** @type {{ advice?: string } | false | null} */ (await sent.finally(() => sending.delete(form)));
  if (answer === false) return;
  if (go) return location.assign(go);
  form.closest("dialog")?.close();
  delete form.dataset.edited;
  if (done) toast(done);
  if (answer?.advice) ask("One more thing", h("p", {}, answer.advice), { cancel: false });
  if ("resetLate" in form.dataset || isOneButton(form)) await refresh();
  else refresh();
  form.reset();
}

delegate("submit", "form", (form, event) => {
  if (!form.dataset.send && !form.dataset.handler) return;
  event.preventDefault();
  busy(
    form,
    () => submit(form, event.submitter),
    (text) => {
      showAlert(form, text);
      refresh();
    },
  );
});

document.addEventListener("input", ({ target }) => {
  const { form } = /** @type {FormControl} */ (target);
  if (form?.matches("[data-send], [data-handler]")) form.dataset.edited = "";
});

delegate("reset", "form", (form) => {
  const wasEdited = "edited" in form.dataset;
  delete form.dataset.edited;
  find("[role=alert]", form)?.remove();
  if (wasEdited) refresh();
});

// morph.js sends this to a form that is being filled in, and that the newer page no longer has.
document.addEventListener("outdated", ({ target }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  if (sending.has(form) || find("[role=alert]", form)) return;
  const dismiss = h("button", { type: "reset", class: "link" }, "Discard mine");
  showAlert(
    form,
    "Somebody else got here first. What you typed has not been sent. ",
    "warn",
    !form.closest("dialog") && dismiss,
  );
});

document.addEventListener("click", (event) => {
  const target = targetOf(event);
  const control = target.closest("form[data-send] button, button[data-opens]");
  // By the second click of a double click, the next step's button may be under the pointer.
  if (control && event.detail > 1) return event.preventDefault();
  if (control?.dataset.opens) $(`dialog#${CSS.escape(control.dataset.opens)}`).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
});

document.addEventListener(
  "close",
  (event) => {
    const form = find("form[data-send]", targetOf(event));
    if (!form || form.ariaBusy === "true") return;
    form.reset();
    refresh();
  },
  true,
);

document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
