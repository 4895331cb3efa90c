// Shows a verdict. Nothing in it is folded away.
import { h } from "../dom.js";
import { checkFile } from "./bundle.js";
import { asReceipt, receiptVerdict } from "./check.js";
import { decodeText } from "./reading.js";

const MAX_BYTES = 256 * 2 ** 20;
const COLOURS = { good: "good", partial: "", bad: "bad", unknown: "warn" };

/** @param {string[]} sentences */
const list = (sentences) =>
  h(
    "ul",
    { class: "findings" },
    sentences.map((text) => h("li", {}, text)),
  );

/**
 * @param {import("./check.js").Verdict} verdict
 * @param {Child} [more] Goes under the answer.
 */
export const verdictParts = ({ outcome, title, answer, warnings = [], trusted = [] }, more) => [
  h("h2", { "data-outcome": outcome }, title),
  h("p", { class: `notice ${COLOURS[outcome]}` }, answer.join(" ")),
  warnings.length > 0 && h("div", { class: "notice warn" }, list(warnings)),
  more,
  trusted.length > 0 && h("div", { class: "hint" }, h("strong", {}, "No record can show:"), list(trusted)),
];

/**
 * Checks one record, against any receipts that were chosen with it.
 * @param {File[]} files
 * @param {(stream: string) => import("./check.js").Evidence} [evidenceFor]
 * @returns {Promise<{ verdict: import("./check.js").Verdict, record?: File }>}
 */
export async function checkFiles(files, evidenceFor = () => ({})) {
  /** @param {string} why */
  const refuse = (why) => ({
    verdict: { outcome: /** @type {const} */ ("unknown"), title: "Not checked", answer: [why] },
  });
  if (files.some(({ size }) => size > MAX_BYTES)) return refuse("A record has 256 MB at most.");
  const texts = await Promise.all(files.map(async (file) => decodeText(new Uint8Array(await file.arrayBuffer()))));
  const receipts = texts.flatMap((text) => asReceipt(text) ?? []);
  const [index, ...more] = texts.flatMap((text, at) => (asReceipt(text) ? [] : [at]));
  if (more.length) return refuse("Choose one record at a time, with any receipts for it.");
  if (index === undefined) return { verdict: receiptVerdict(receipts[0]) };
  const verdict = await checkFile(texts[index], (stream) => ({ ...evidenceFor(stream), chosen: receipts }));
  return { verdict, record: files[index] };
}
