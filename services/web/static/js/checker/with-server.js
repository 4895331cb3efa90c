// The checker on the site: it adds what this browser kept of a match, and asks the server about the rules.
import { post } from "../api.js";
import { h } from "../dom.js";
import { loadSecret, loadStored, receiptsIn } from "../match/storage.js";
import { Problem } from "../problem.js";
import { isGoodReceipt } from "../signing/messages.js";
import { wrong } from "./check.js";

/** @param {string} stream @returns {import("./check.js").Evidence} */
export function ownEvidence(stream) {
  const stored = loadStored(stream);
  const holds = (/** @type {string | null} */ key) => Boolean(key && loadSecret(key));
  return { ...stored, receipts: receiptsIn(stored).filter(isGoodReceipt), holds };
}

/** The server's report, or why there is none. @param {Blob} record @returns {Promise<RecordReport | string>} */
export const askServer = async (record) =>
  post("/v1/records/check", await record.arrayBuffer(), {
    type: "application/x-ndjson",
    timeoutMs: 180_000,
    retry: false,
  }).catch((error) => (error instanceof Problem ? error.message : "The server did not answer."));

/**
 * The server may add a fault, but never takes one away.
 * @param {import("./check.js").Verdict} verdict
 * @param {RecordReport | string} report
 * @returns {{ verdict: import("./check.js").Verdict, note?: Child }}
 */
export function withRules(verdict, report) {
  if (verdict.outcome === "bad" || verdict.outcome === "unknown") return { verdict };
  /** @param {string} text */
  const warning = (text) => h("p", { class: "notice warn" }, text);
  if (typeof report === "string") return { verdict, note: warning(`The rules were not checked. ${report}`) };
  const { outcome, summary, fault } = report.verdict;
  if (outcome === "uncheckable") return { verdict, note: warning(`The rules were not checked. ${summary}`) };
  if (outcome === "unsound") {
    const broken = fault?.version ? verdict.ruleBroken?.(fault.version) : null;
    const why = broken ? `${broken.text} The server says: ${fault?.why}` : `The server says: ${summary}`;
    return { verdict: { ...wrong(why), version: fault?.version ?? undefined, move: broken?.move } };
  }
  const note = [
    h("p", {}, "This browser worked that out. The rules were checked by the server, which found them kept."),
    !report.signed_here &&
      warning("This server did not sign the record. Anyone can sign one, so mind where it came from."),
  ];
  return { verdict, note };
}
