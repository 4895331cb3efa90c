// A result that was refused because its table had changed: shows both, and asks which is right.
import { get } from "../api.js";
import { find, h } from "../dom.js";
import { outbox } from "../outbox/index.js";
import { ask, toast } from "../ui.js";
import { effectsOf } from "./effects.js";
import { figureOf, inWords } from "./typed-result.js";

/** @typedef {OutboxEntry & ResultEntry} Refused */

/** @param {Refused} entry */
async function look(entry) {
  const table = /** @type {Table} */ (await get(entry.slot));
  const theirs = table.report ?? table.result;
  const reporter = table.report && (table.names[table.entrants.indexOf(table.report.reporter)] ?? "Somebody");
  const reseated = `${table.entrants}` !== `${entry.entrants}`;
  let news = "The table has no result now: it was taken back, or seated again.";
  if (reseated) news = `The table has been seated again, with ${table.names.join(", ")}.`;
  else if (theirs) news = `${reporter ? `${reporter} has reported` : "What stands is"} ${inWords(theirs, table)}.`;
  const same = !reseated && !table.report && theirs && inWords(theirs, table) === inWords(entry.result, table);
  return { table, theirs: reseated ? null : theirs, reporter, reseated, news, same };
}

/** @param {Table} table @param {[string, TypedResult]} one @param {[string, TypedResult]} other */
function sideBySide({ entrants, names }, one, other) {
  /** @param {string} label @param {(result: TypedResult) => string} value */
  const row = (label, value) => {
    const cells = [value(one[1]), value(other[1])];
    const numbers = cells.map((text) =>
      h("td", { class: "number" }, cells[0] === text && cells[1] === text ? text : h("strong", {}, text)),
    );
    return h("tr", {}, h("td", {}, label), numbers);
  };
  const headings = [one[0], other[0]].map((text) => h("th", { class: "number", scope: "col" }, text));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Name"), headings)),
    h(
      "tbody",
      {},
      entrants.map((entrant, seat) => row(names[seat], (result) => figureOf(result, entrant))),
      Boolean(one[1].drawn_games || other[1].drawn_games) && row("Drawn games", (each) => `${each.drawn_games ?? 0}`),
    ),
  );
}

/** @param {Refused} entry @param {Awaited<ReturnType<typeof look>>} seen */
async function choose(entry, { table, theirs, reporter, reseated, news }) {
  const byStaff = entry.path.endsWith("/result");
  const final = table.status === "finished";
  const mayInsist = !reseated && (byStaff || (entry.path.endsWith("/report") && !final));
  const body = { ...entry.body, expected_version: table.version, ...(byStaff && final && { provisional: false }) };
  const effects = mayInsist && byStaff && final ? await effectsOf(entry.path, body).catch(() => null) : null;
  const reason = h("input", { name: "reason", required: true, value: String(entry.body.reason ?? "") });
  const keep = (/** @type {Event} */ event) => {
    outbox.discard(entry.slot);
    /** @type {HTMLElement} */ (event.target).closest("dialog")?.close();
  };
  const fields = await ask(
    `Table ${table.number} changed before yours arrived`,
    [
      h("p", { tabindex: -1, autofocus: true }, theirs ? "Yours is not saved." : `${news} Yours: ${entry.typed}.`),
      theirs && sideBySide(table, [reporter ? "Reported" : "Stands", theirs], ["Yours", entry.result]),
      !mayInsist && final && h("p", {}, "If what stands is wrong, the staff can correct it."),
      mayInsist && h("button", { type: "button", onclick: keep }, theirs ? "Keep the other" : "Discard mine"),
      effects && h("details", {}, h("summary", {}, "What yours would change"), effects),
      mayInsist && byStaff && final && h("label", { class: "field" }, "Reason for using yours", reason),
    ],
    { confirm: mayInsist ? "Use mine" : "OK", cancel: mayInsist },
  );
  if (!fields || outbox.get(entry.slot)?.key !== entry.key) return;
  if (mayInsist) outbox.put({ ...entry, body: { ...body, ...fields } });
  else outbox.discard(entry.slot);
}

/**
 * Unless `asked`, the dialog opens only if it takes no keys from something else. The tray then has both values.
 * @param {OutboxEntry} refused @param {boolean} asked
 */
export async function settle(refused, asked) {
  const entry = /** @type {Refused} */ (refused);
  const seen = await look(entry);
  if (outbox.get(entry.slot)?.key !== entry.key) return;
  if (seen.same) {
    outbox.discard(entry.slot);
    return toast(`Table ${seen.table.number} has that result already.`);
  }
  outbox.explain(entry.slot, seen.news);
  const typing = find("dialog[open], form[data-handler=result] input:focus, input#find-table:focus");
  if (asked || !typing) await choose(entry, seen);
}
