// Shows, on every page, what the outbox holds: what is waiting, and what was refused.
import { fill, find, h } from "../dom.js";
import { session } from "../page-data.js";
import { inPlainWords } from "../refusals.js";
import { ask, button, toast } from "../ui.js";
import { outbox } from "./index.js";
import { adoptReleased } from "./released.js";

/** An entry that is answered within this time never shows, so the page does not jump at each move. */
const GRACE_MS = 1200;

/** @type {Set<string>} The keys of those that have shown as waiting. */
const shown = new Set();
/** @type {number | undefined} */
let timer;

/** @param {OutboxEntry} entry */
async function discard({ slot, title, typed, state }) {
  const warning = `${title}: ${typed}. It is not sent again, but it may have arrived already.`;
  if (state !== "waiting" || (await ask("Discard it?", h("p", {}, warning), { confirm: "Discard", danger: true })))
    outbox.discard(slot);
}

/** @param {OutboxEntry} entry */
const isClash = ({ kind, refusal }) => kind === "result" && refusal?.slug === "stale-version";

/** @param {OutboxEntry} entry @param {boolean} asked */
const compare = async (entry, asked) => (await import("../tournaments/clash.js")).settle(entry, asked);

const whereKept = () => (outbox.isVolatile() ? "Keep this page open." : "Kept on this device.");

const signInLink = () =>
  h("a", { href: `/sign-in?next=${encodeURIComponent(location.pathname + location.search)}` }, "Sign in");

/** @param {OutboxEntry} entry @returns {Child} */
function status({ kind, state, refusal }) {
  if (state === "signed-out") return ["Not sent: you were signed out. ", signInLink(), " again, and it is sent."];
  if (refusal?.need) return "Not finished: it needs a die or a card.";
  if (refusal && kind === "move") return "Not played: the match changed before it arrived.";
  if (refusal) return `Not saved. ${inPlainWords(refusal.detail)}`;
  return `Not sent yet. ${whereKept()}`;
}

/** @param {OutboxEntry} entry */
function line(entry) {
  const clash = isClash(entry);
  const elsewhere = entry.page !== location.pathname;
  return h(
    "li",
    { "data-state": entry.state },
    h("span", {}, h("strong", {}, `${entry.title}: `), `${entry.typed}. `, status(entry)),
    clash && button("Compare", () => compare(entry, true), { class: "small primary" }),
    !clash && elsewhere && h("a", { class: "button small", href: entry.page }, "Open"),
    button("Discard", () => discard(entry), { class: "small" }),
  );
}

/** @param {OutboxEntry[]} entries */
const list = (entries) => h("ul", { class: "listing" }, entries.map(line));

function draw() {
  const tray = find("#outbox");
  const all = outbox.entries();
  const due = all.filter(({ state, at }) => state !== "waiting" || Math.abs(Date.now() - at) >= GRACE_MS);
  clearTimeout(timer);
  if (due.length < all.length) timer = setTimeout(draw, GRACE_MS / 4);
  const orphans = !session.player && outbox.countOfOthers() > 0;
  if (!tray) return;
  for (const { key } of due) shown.add(key);
  const waiting = due.filter(({ state }) => state === "waiting");
  const folded = waiting.length > 2 ? waiting : [];
  const summary = h("summary", {}, `${folded.length} are not sent yet. ${whereKept()}`);
  const open = find("details", tray)?.open;
  tray.hidden = !due.length && !orphans;
  fill(
    tray,
    orphans && h("p", {}, "Something entered on this device is not sent yet. ", signInLink(), " as before to send it."),
    list(due.filter((entry) => !folded.includes(entry))),
    folded.length > 0 && h("details", { open }, summary, list(folded)),
  );
}

/** @type {OutboxEntry[]} */
const late = [];

/** One message for all that went together, as they do when the network comes back. @param {OutboxEntry} entry */
function sayLate(entry) {
  if (late.push(entry) > 1) return;
  setTimeout(() => {
    const { length } = late.splice(0);
    toast(length > 1 ? `${length} are now sent.` : `Now sent. ${entry.title}: ${entry.typed}.`);
  }, GRACE_MS / 2);
}

export function startOutbox() {
  adoptReleased();
  outbox.listen(({ type, entry }) => {
    if (type === "stored" && shown.delete(entry.key)) sayLate(entry);
    if (type === "refused" && isClash(entry)) compare(entry, false);
    draw();
  });
  addEventListener("storage", outbox.storageChanged);
  addEventListener("beforeunload", (event) => outbox.isVolatile() && event.preventDefault());
  // A tab that was sending may have been closed.
  document.addEventListener("visibilitychange", () => document.hidden || outbox.resume());
  outbox.resume();
  draw();
}
