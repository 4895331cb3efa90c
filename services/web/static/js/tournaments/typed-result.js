// A table's result as it is typed, as the API takes it, and in words.
import { Problem } from "../problem.js";
import { ordinal } from "../words.js";

/** @typedef {"places" | "scores" | "games"} Measure */
/** @typedef {{ entrant: string, text: string }} Box */

/** A phone's number pad has no x, so a lone point or dash does as well. */
const ABSENT = /^[x.,-]$/i;
const SCORE = /^(-?\d+(?:[.,]\d+)?)(\+*)$/;

/** @param {Box[]} boxes @param {(text: string) => number} read */
const byEntrant = (boxes, read) => Object.fromEntries(boxes.map(({ entrant, text }) => [entrant, read(text)]));

/** @param {string} text */
function readScore(text) {
  const found = text.match(SCORE);
  if (!found) throw new Problem(400, { detail: `“${text}” is not a score. Type a number, or x for an absence.` });
  return { score: Number(found[1].replace(",", ".")), marks: found[2].length };
}

/**
 * Each + after a score puts it ahead of an equal one.
 * @param {Box[]} played @param {boolean} lowWins
 */
function scoresOf(played, lowWins) {
  const scores = byEntrant(played, (text) => readScore(text).score);
  const all = played.map(({ text }) => readScore(text));
  if (all.every(({ marks }) => !marks)) return { scores };
  const place = (/** @type {string} */ text) => {
    const own = readScore(text);
    const ahead = all.filter(({ score, marks }) =>
      score === own.score ? marks > own.marks : score < own.score === lowWins,
    );
    return 1 + ahead.length;
  };
  return { scores, places: byEntrant(played, place) };
}

/**
 * @param {Measure} measure
 * @param {Box[]} boxes
 * @param {{ drawn?: string, lowWins?: boolean }} [more]
 * @returns {TypedResult}
 */
export function parseResult(measure, boxes, { drawn = "", lowWins = false } = {}) {
  const isAbsent = (/** @type {Box} */ { text }) => ABSENT.test(text) || (measure === "places" && text === "0");
  const played = boxes.filter((box) => !isAbsent(box));
  const forfeits = boxes.filter(isAbsent).map(({ entrant }) => entrant);
  if (measure === "places" || !played.length) return { places: byEntrant(played, Number), forfeits };
  if (measure === "scores") return { ...scoresOf(played, lowWins), forfeits };
  return { games: byEntrant(played, Number), drawn_games: Number(drawn), forfeits };
}

/**
 * One entrant's part of a result: "2nd", "7", "7 (2nd)" or "absent".
 * @param {TypedResult} result @param {string} entrant
 */
export function figureOf({ places, scores, games, forfeits }, entrant) {
  if (forfeits.includes(entrant)) return "absent";
  const [amount, place] = [(games ?? scores)?.[entrant], places?.[entrant]];
  if (amount === undefined) return place ? ordinal(place) : "no place";
  const parted = Object.entries(scores ?? {}).some(([other, score]) => score === amount && places?.[other] !== place);
  return parted && place ? `${amount} (${ordinal(place)})` : String(amount);
}

/** @param {TypedResult} result @param {{ entrants: string[], names: string[] }} table */
export function inWords(result, { entrants, names }) {
  const parts = entrants.map((entrant, seat) => `${names[seat]} ${figureOf(result, entrant)}`);
  if (result.drawn_games) parts.push(`${result.drawn_games} drawn`);
  return parts.join(", ") + (result.provisional ? " (provisional)" : "");
}
