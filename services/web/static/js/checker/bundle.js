// A bundle is a tournament's record followed by its matches'. Each is checked, and each table's result against its match.
import { count } from "../words.js";
import { checkRecord, wrong } from "./check.js";
import { readRecord } from "./reading.js";

const BEFORE_A_HEADER = /^(?=[ \t]*\{\s*"header"\s*:)/m;
const MAX_WARNINGS = 30;

/** @typedef {{ type: string, round: number, table: number, outcome: string, places?: number[], match_id: string, match_version: number, match_hash: string }} TakenResult */

/** @param {TakenResult} taken @param {import("./reading.js").ReadRecord["events"]} events */
function isResultIn({ outcome, places, match_version: version, match_hash: hash }, events) {
  if (events[version - 1]?.hash !== hash) return false;
  const last = events
    .slice(0, version)
    .findLast(({ envelope }) => /^match-(finished|voided|rewound)$/.test(envelope.type));
  const inMatch = last?.envelope.type === "match-finished" ? last.envelope.data.places : [];
  return outcome === "withdrawn" || String(places ?? []) === String(inMatch);
}

/**
 * Checks a record or a bundle.
 * @param {string} text
 * @param {(stream: string) => import("./check.js").Evidence} evidenceFor
 * @returns {Promise<import("./check.js").Verdict>}
 */
export async function checkFile(text, evidenceFor) {
  const [first = "", ...parts] = text.split(BEFORE_A_HEADER).filter((part) => part.trim());
  const tournament = parts.length ? readRecord(first) : null;
  if (tournament?.header?.kind !== "tournament") return checkRecord(text, evidenceFor);
  const matches = parts.map((part) => ({ part, ...readRecord(part) }));
  const streams = new Set(matches.map(({ header }) => header?.stream));
  /** A receipt that fits no match goes to the tournament's record, which refuses it. @param {string} stream */
  function share(stream) {
    const { chosen = [], seatKey: _, ...evidence } = evidenceFor(stream);
    const fits = (/** @type {Receipt} */ each) =>
      streams.has(stream) ? each.stream === stream : !streams.has(each.stream);
    return { ...evidence, chosen: chosen.filter(fits) };
  }
  const whole = await checkRecord(first, share);
  if (whole.outcome !== "good") return whole;
  if (streams.size < matches.length) return wrong("A match comes twice in this bundle.");
  /** @type {string[]} */
  const warnings = [];
  for (const { part, events } of matches) {
    const table = events[0]?.envelope.data?.terms?.table;
    const place = table ? `Round ${table.round}, table ${table.number}` : "A match";
    const own = await checkRecord(part, share);
    if (own.outcome === "bad" || own.outcome === "unknown")
      return { outcome: own.outcome, title: own.title, answer: [`${place}:`, ...own.answer] };
    if (table?.tournament_id !== tournament.header.stream)
      return wrong("It has a match of no table of this tournament.");
    warnings.push(...(own.warnings ?? []).map((warning) => `${place}: ${warning}`));
  }
  const results = tournament.events
    .map(({ envelope }) => /** @type {TakenResult | undefined} */ (envelope.cause?.command))
    .flatMap((command) => (command?.type === "take-match-result" ? [command] : []));
  const eventsOf = new Map(matches.map(({ header, events }) => [header?.stream, events]));
  const stray = results.find((taken) => !isResultIn(taken, eventsOf.get(taken.match_id) ?? []));
  if (stray) return wrong(`Round ${stray.round}, table ${stray.table} took a result that no match in this bundle has.`);
  const more = warnings.splice(MAX_WARNINGS).length;
  const records = matches.length === 1 ? "its one match" : `its ${matches.length} matches`;
  return {
    outcome: warnings.length ? "partial" : "good",
    title: `The tournament is as it was played${warnings.length ? ", but note this" : ""}`,
    answer: [`Nothing is wrong in its record, or in ${records}. Each result that a table took is its match's own.`],
    warnings: more
      ? [...warnings, `And ${count(more, "more note")}. Check a match's own record for all of its.`]
      : warnings,
    trusted: ["Results that people entered, the times, and whose names these are."],
    key: whole.key,
  };
}
