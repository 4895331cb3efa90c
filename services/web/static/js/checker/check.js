// Checks a record, and says what it found in plain words. It asks no server, and knows no game's rules.
import { sha256 } from "../signing/crypto.js";
import { differsFromShown } from "../signing/evidence.js";
import { History } from "../signing/history.js";
import { isGoodReceipt } from "../signing/messages.js";
import { pace } from "../signing/pace.js";
import { faultText } from "../signing/wording.js";
import { findings, ownSteps } from "./findings.js";
import { readRecord } from "./reading.js";

const NEWEST_FORMAT = 2;

/**
 * What the reader has from outside the record. `lost`, `shown` and the like are as a browser stores them.
 * `holds` says whether a seat's key is the reader's, and `seatKey` is one that they say a seat has had.
 * `chosen` are receipts that came as files. `fresh` means that the record was exported just now, so that it must have all that the device has seen.
 * @typedef {StoredMatch & { holds?: (key: string | null) => boolean, seatKey?: string, fresh?: boolean, chosen?: Receipt[] }} Evidence
 */

/**
 * @typedef {object} Verdict
 * @property {"good" | "partial" | "bad" | "unknown"} outcome `partial` has no fault, but a warning.
 * @property {string} title
 * @property {string[]} answer
 * @property {string[]} [warnings] What is unchecked, voided or weakened in this match.
 * @property {string[]} [trusted] What no record can show.
 * @property {number} [version] Of the event that is at fault.
 * @property {number} [move] The last move by then.
 * @property {string} [key] The one that signed the record.
 * @property {(version: number) => { move?: number, text: string }} [ruleBroken] Words a fault that the rules found.
 */

/** @param {string} text @returns {Receipt | null} */
export function asReceipt(text) {
  try {
    const value = text.length < 2000 && JSON.parse(text);
    return value?.issued_at !== undefined && value.signature ? value : null;
  } catch {
    return null;
  }
}

/** @param {Receipt} receipt @returns {Verdict} */
export const receiptVerdict = (receipt) => ({
  outcome: isGoodReceipt(receipt) ? "unknown" : "bad",
  title: "This is a receipt, not a record",
  answer: [
    isGoodReceipt(receipt)
      ? "It is a server's signature on how a match stood. Choose it together with that match's record, to check that the record still holds it."
      : "It does not match its signature, so it was changed and proves nothing.",
  ],
});

/** @param {string} why @returns {Verdict} */
const cannotCheck = (why) => ({ outcome: "unknown", title: "This file cannot be checked here", answer: [why] });

/** @param {string} why @returns {Verdict} */
export const wrong = (why) => ({ outcome: "bad", title: "Something is wrong with this record", answer: [why] });

/** @param {History} history @param {Envelope[]} events @param {Evidence} evidence @returns {HistoryFault[]} */
function againstEvidence(history, events, evidence) {
  const { chosen = [], receipts = [], seen, accepted, shown = [], joined, holds, seatKey, fresh } = evidence;
  // A file may have been saved before the device saw more.
  const covers = (/** @type {{ version: number }} */ { version }) => fresh || version <= history.version;
  const points = [...chosen, ...[...receipts, ...(seen ? [seen] : [])].filter(covers)];
  /** @type {HistoryFault[]} */
  const faults = points.flatMap(({ version, hash }) =>
    history.hashAt(version) === hash ? [] : [{ kind: "lost", version }],
  );
  if (accepted && covers(accepted) && history.stepAt(accepted.version)?.command.signature !== accepted.signature)
    faults.push({ kind: "lost", version: accepted.version });
  const swapped = history.seats.some(({ player, firstKey }) => player && player === joined && !holds?.(firstKey));
  if (swapped) faults.push({ kind: "swapped", version: 1 });
  if (seatKey && !history.seats.some(({ key }) => key === seatKey) && !history.steps.some(({ key }) => key === seatKey))
    faults.push({ kind: "no-such-key", version: 1 });
  const { foreign } = ownSteps(history, holds);
  if (foreign) faults.push({ kind: "taken-over", version: foreign.version });
  const version = differsFromShown(
    shown,
    events.map(({ type, data }) => [type, data]),
  );
  return version ? [...faults, { kind: "misshown", version }] : faults;
}

/**
 * @param {string} text
 * @param {(stream: string) => Evidence} [evidenceFor]
 * @returns {Promise<Verdict>}
 */
export async function checkRecord(text, evidenceFor = () => ({})) {
  const receipt = asReceipt(text);
  if (receipt) return receiptVerdict(receipt);
  const { header, names, texts, events, fault, format, key } = readRecord(text);
  if (format !== undefined) return cannotCheck("It is a record of a later format than this checker knows.");
  if (!header && !/^\s*\{\s*"(header|hash)"/.test(text))
    return cannotCheck("It is not a record. A match's page offers its record under “Proof of fair play”.");
  const badLine = fault && wrong(`Line ${fault.line}: ${fault.why}`);
  if (!header) return badLine ?? wrong("It has no header.");
  const evidence = evidenceFor(header.stream);
  if (evidence.chosen?.some((each) => each.stream !== header.stream))
    return cannotCheck("A receipt that you chose is for another match or tournament.");
  if (evidence.chosen?.some((each) => !isGoodReceipt(each)))
    return cannotCheck("A receipt does not match its signature, so it proves nothing. Check the record without it.");
  if (header.kind === "tournament") {
    const held = (evidence.chosen ?? []).every(({ version, hash }) => events[version - 1]?.hash === hash);
    if (badLine || !held) return badLine ?? wrong("It lacks something that your receipt stands for.");
    const trusted = ["What happened at each table. A match that was played online has a record of its own."];
    const answer = ["Nothing in this tournament's record was changed since it was signed."];
    return { outcome: "good", title: "The record is whole", answer, trusted, key };
  }
  if (!fault && events[0].envelope.data?.format > NEWEST_FORMAT)
    return cannotCheck("It is a match of a later format than this checker knows.");

  const history = new History(header.stream);
  for (const { envelope, hash } of events) {
    history.add(envelope, hash);
    await pace();
  }
  const nameOf = (/** @type {number} */ seat) =>
    names.get(history.seats[seat]?.player ?? "") ??
    texts.get(history.terms.scoresheet?.names?.[seat]?.name_hash ?? "") ??
    `Seat ${seat}`;
  const faults = [...history.faults];
  if (fault?.kind && fault.event) {
    history.add(fault.event, ""); // To learn whose move it is.
    const rolled = fault.kind === "changed" && /-rolled$/.test(fault.event.type);
    faults.push({ kind: rolled ? "changed-roll" : fault.kind, version: history.version });
  } else if (!fault) {
    if (!history.atCommandEnd) faults.push({ kind: "gap", version: history.version });
    const envelopes = events.map(({ envelope }) => envelope);
    faults.push(...againstEvidence(history, envelopes, evidence));
  }
  /** @param {HistoryFault} found */
  const worded = (found) => ({ move: history.stepAt(found.version)?.move, text: faultText(found, history, nameOf) });
  const [first] = faults.sort((a, b) => a.version - b.version);
  if (first) {
    const { move, text: why } = worded(first);
    return { ...wrong(why), version: Math.min(first.version, history.version), move, key };
  }
  if (badLine) return badLine;
  const given = Object.values(evidence.entropy ?? {}).flatMap((entropy) => (entropy ? [sha256("", entropy)] : []));
  const leftOut = given.some((hash) => !text.includes(hash));
  return {
    ...findings(history, nameOf, evidence, leftOut),
    key,
    ruleBroken: (version) => worded({ kind: "rules", version }),
  };
}
