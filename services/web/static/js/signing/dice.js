// Derives a match's draws again from its seed, and compares them with the dice that its events show.
import { hmac } from "./crypto.js";

/** One of 0 to `bound` - 1, by rejection sampling. @param {string} key @param {number} counter @param {number} bound */
export function derive(key, counter, bound) {
  const digits = 2 * Math.ceil((bound - 1).toString(16).length / 2);
  const [span, modulus] = [16n ** BigInt(digits), BigInt(bound)];
  for (let attempt = 0; ; attempt++) {
    const block = hmac(key, `${counter}:${attempt}`);
    for (let start = 0; start + digits <= block.length; start += digits) {
      const number = BigInt(`0x${block.slice(start, start + digits)}`);
      if (number < span - (span % modulus)) return Number(number % modulus);
    }
  }
}

/**
 * @param {string} seed
 * @param {string} matchId
 * @param {(string | null)[]} entropy Each seat's entropy hash.
 * @param {(string | null)[] | null} links Each seat's latest link, in a signed match.
 */
export const chanceKey = (seed, matchId, entropy, links) =>
  hmac(seed, `turnlog-chance-${links ? 2 : 1}`, matchId, ...[...entropy, ...(links ?? [])].map((line) => line ?? ""));

/**
 * Each game's `web/draws.js`, by its id. The server adds the lines that fill it to this module.
 * For any other game or rules version, only the rules can tie its events to its draws.
 * @type {Record<string, GameDraws | undefined>}
 */
export const DRAWS = {};

/** @param {MatchTerms} terms */
const drawsOf = ({ game, rules_version: rules }) => DRAWS[game]?.[rules];

/** Whether one seat is known to act at a time. @param {MatchTerms} terms */
export const isGameOfTurns = (terms) => Boolean(drawsOf(terms)?.inTurns);

/**
 * How many dice an event shows, or null if they are not the next of its command's draws. It takes those from `left`.
 * @param {MatchTerms} terms
 * @param {Envelope} event
 * @param {Draw[]} left
 */
export function takeShownDice(terms, { type, data }, left) {
  const shown = drawsOf(terms)?.shown;
  if (!shown || !Object.hasOwn(shown, type)) return 0;
  const groups = shown[type](data);
  const asDrawn = groups.every((faces) => {
    const drawn = left.splice(0, faces.length).map(([bound, outcome]) => (bound === 6 ? outcome + 1 : 0));
    return drawn.length === faces.length && (faces[0] === null || String(drawn.sort()) === String(faces));
  });
  return asDrawn ? groups.flat().filter(Boolean).length : null;
}
