// Draws how a sign-up list is read: who would be entered, what is passed over, and the controls that change it.
import { fill, find, h } from "../dom.js";
import { count } from "../words.js";

const ROWS_SHOWN = 300;

/** @typedef {[value: string, label: string]} Option */

/** @param {string} text */
const short = (text) => (text.length > 40 ? `${text.slice(0, 39)}…` : text);

/** @param {string} label @param {string[]} headings @param {Child[][]} rows */
function table(label, headings, rows) {
  const used = headings.map((_, index) => index).filter((index) => rows.some((row) => row[index] != null));
  /** @param {"th" | "td"} tag @param {Child[]} cells */
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      used.map((index) => h(tag, { dir: "auto" }, cells[index])),
    );
  const body = rows.slice(0, ROWS_SHOWN).map((row) => line("td", row));
  return h(
    "div",
    { class: "import-rows small", role: "region", "aria-label": label, tabindex: 0 },
    h("table", {}, h("thead", {}, line("th", headings)), h("tbody", {}, body)),
    rows.length > ROWS_SHOWN && h("p", { class: "muted" }, `And ${rows.length - ROWS_SHOWN} more.`),
  );
}

/**
 * Each column by its heading, or else by what it first holds.
 * @param {ImportPreview["layout"]} layout
 * @returns {Option[]}
 */
function columnsOf({ top_rows, heading_row }) {
  const rows = top_rows.filter(({ line }) => line >= heading_row);
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => {
    const sample = rows.find(({ cells }) => cells[index])?.cells[index];
    return /** @type {Option} */ ([String(index + 1), sample ? `${index + 1}: ${short(sample)}` : ""]);
  }).filter(([, label]) => label);
}

/** @param {ImportPreview} answer @param {Record<string, string>} choices @param {boolean} isFile @param {boolean} seated */
function controls({ layout, encodings }, choices, isFile, seated) {
  /**
   * The first option leaves the choice to the server, and names what it found.
   * @param {string} label @param {string} name @param {Option[]} options @param {unknown[]} found
   */
  function select(label, name, options, ...found) {
    const labels = found.map((each) => options.find(([value]) => value === String(each))?.[1] ?? each ?? "None");
    const automatic = name in choices || !found.length ? "Automatic" : `${labels.join(" + ")} (found)`;
    /** @type {Option[]} */
    const all = [["", name === "second_column" ? "Nothing" : automatic], ...options];
    const items = all.map(([value, text]) => h("option", { value, selected: value === choices[name] }, text));
    return h("label", { class: "field" }, label, h("select", { name }, items));
  }
  const columns = columnsOf(layout);
  /** @type {Option[]} */
  const optional = [["none", "None"], ...columns];
  /** @type {Option[]} */
  const rows = layout.top_rows.map(({ line, cells }) => [
    String(line),
    `Line ${line}: ${short(cells.filter(Boolean).join(", "))}`,
  ]);
  /** @type {Option[]} */
  const sheets = layout.sheets.map((name) => [name, name]);
  return [
    sheets.length > 1 && select("Sheet", "sheet", sheets, layout.sheet),
    isFile && !sheets.length && select("Encoding", "encoding", Object.entries(encodings), layout.encoding),
    rows.length > 0 && select("Heading row", "heading_row", [["0", "None"], ...rows], layout.heading_row),
    columns.length > 1 && [
      select("Names", "column", columns, ...layout.columns),
      "column" in choices && select("Followed by", "second_column", columns),
      seated && select("Seeds", "seed_column", optional, layout.seed_column),
      select("Who is coming", "status_column", optional, layout.status_column),
      seated && select("Keep apart by", "apart_column", optional, layout.apart_column),
    ],
  ];
}

/** @param {Element} place @param {ImportPreview} answer @param {Record<string, string>} choices @param {boolean} isFile @param {string} noun */
export function drawPreview(place, answer, choices, isFile, noun) {
  const { entrants, passed_over, problem, layout } = answer;
  // The table says that already.
  const warnings = answer.warnings.filter((warning) => !warning.startsWith("Passed over"));
  const focused = place.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  const inDoubt = Boolean(problem) || warnings.some((warning) => /encoding|heading|sheet|columns/.test(warning));
  const open = inDoubt || Boolean(find("details[open]", place));
  const people = entrants.map(({ line, name, seed, apart }) => [line, name, seed, apart.join(", ") || null]);
  const passed = passed_over.map(({ line, text, why }) => [line, text, why]);
  const waiting = { type: "checkbox", name: "with_waiting", value: "true", checked: "with_waiting" in choices };
  const settings = controls(answer, choices, isFile, noun === "entrant");
  fill(
    place,
    problem
      ? h("p", { class: "notice bad", role: "alert" }, problem)
      : [
          h("h2", {}, h("span", { role: "status" }, `${count(entrants.length, noun)} to add`)),
          people.length > 0 && table("To add", ["Line", "Name", "Seed", "Keep apart"], people),
          passed.length > 0 && [h("h2", {}, "Passed over"), table("Passed over", ["Line", "Text", "Why"], passed)],
          warnings.length > 0 && h("p", { class: "notice warn small" }, warnings.join("\n")),
        ],
    layout.waiting > 0 &&
      h(
        "label",
        { class: "check small" },
        h("input", waiting),
        `Add the ${layout.waiting} on its waiting list too, last`,
      ),
    settings.some(Boolean) &&
      h(
        "details",
        { class: "small", open },
        h("summary", {}, "Change how it is read"),
        h("div", { class: "import-choices" }, settings),
      ),
  );
  if (focused) find(`[name="${focused}"]`, place)?.focus();
}
