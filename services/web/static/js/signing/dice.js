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

/** Draws that are no dice. Only the rules can say what they picked. @param {number} length */
const otherDraws = (length) => [Array(length).fill(null)];

/**
 * The dice that each event of a released game shows, in the order of their draws. Those of one list are shown
 * sorted. For any other game or rules version, only the rules can tie its events to its draws.
 * @type {Record<string, Record<string, (data: any) => (number | null)[][]> | undefined>}
 */
const SHOWN = {
  "shape-up 1": {
    "order-rolled": ({ dice }) => dice.map((/** @type {number} */ face) => [face]),
    "dice-rolled": ({ dice }) => dice.map((/** @type {number} */ face) => [face]),
    "die-rolled": ({ face }) => [[face]],
    "super-defense-placed": ({ face }) => [[face]],
    "card-drawn": () => otherDraws(1),
  },
  "bump-it-up 1": {
    // A shuffle of the cards, which have four squares each, and then how each is turned.
    "cards-laid": ({ squares }) => otherDraws(squares.flat().length / 2 - 1),
    "start-rolled": ({ rolls }) => rolls.map((/** @type {Fields} */ { face }) => [face]),
  },
  "liars-dice 1": { "dice-rolled": ({ hands }) => hands },
};

/** @param {MatchTerms} terms */
const shownIn = ({ game, rules_version: rules }) => SHOWN[`${game} ${rules}`];

/** Whether one seat acts at a time, as it does in each game of `SHOWN`. @param {MatchTerms} terms */
export const isGameOfTurns = (terms) => Boolean(shownIn(terms));

/**
 * How many dice an event shows, or null if they are not the next of its command's draws. It takes those from `left`.
 * @param {MatchTerms} terms
 * @param {Envelope} event
 * @param {Draw[]} left
 */
export function takeShownDice(terms, { type, data }, left) {
  const shown = shownIn(terms);
  if (!shown || !Object.hasOwn(shown, type)) return 0;
  const groups = shown[type](data);
  const asDrawn = groups.every((faces) => {
    const drawn = left.splice(0, faces.length).map(([bound, outcome]) => (bound === 6 ? outcome + 1 : 0));
    return drawn.length === faces.length && (faces[0] === null || String(drawn.sort()) === String(faces));
  });
  return asDrawn ? groups.flat().filter(Boolean).length : null;
}
