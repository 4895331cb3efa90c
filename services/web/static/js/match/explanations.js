// What a player is told beside the board: what happened to them, the match's limits, and why it ended.
import { clockTime, count, ordinal } from "../words.js";

const MAX_RECAP = 3;
const CAUSES_OF_AN_END = ["seat-resigned", "seat-forfeited", "game-ended", "match-voided", "ruling-made"];
/** @type {Record<string, string>} */
const OWN_FORFEITS = {
  "no-show": "You did not take your seat in time, and forfeited.",
  absence: "You stayed away from your turn too long, and forfeited.",
  timeouts: "You ran out of time too often, and forfeited.",
  ruling: "You were forfeited by a ruling.",
};

/** @param {number} seconds */
export function roughly(seconds) {
  if (seconds >= 2 * 3600) return count(Math.round(seconds / 3600), "hour");
  return seconds >= 120 ? count(Math.round(seconds / 60), "minute") : count(Math.round(seconds), "second");
}

/** @param {Match} match @param {number} seat */
function timeoutWarning({ clock }, seat) {
  const left = clock ? clock.max_timeouts - clock.seats[seat].timeouts : 0;
  return `Your time ran out, and the clock moved for you. ${count(left, "more timeout")} and you forfeit.`;
}

/**
 * What was done to a seat since it last moved in a turn of its own. An answer out of turn does not clear it.
 * @param {Match} match
 * @param {MatchEvent[]} events
 * @param {number} seat
 * @param {Board["recap"]} [tell] The game's own sentences.
 */
export function recap(match, events, seat, tell) {
  /** @type {string[]} */
  let told = [];
  let timedOut = false;
  /** @type {unknown} Unknown in a game without turns. */
  let turn;
  for (const event of events.filter(({ voided }) => !voided)) {
    if (event.type === "turn-started") turn = event.data.seat;
    if (event.command?.action && event.by === match.players[seat]) {
      timedOut = false;
      if ((turn ?? seat) === seat) told = [];
    }
    const own = event.data.seat === seat;
    timedOut ||= own && event.type === "clock-expired";
    const left = !own && (event.type === "seat-resigned" || event.type === "seat-forfeited");
    const sentence = left ? event.text : turn !== seat && tell?.(event, seat, match);
    if (sentence) told.push(sentence);
  }
  const latest = told.length > MAX_RECAP ? ["…", ...told.slice(-MAX_RECAP)] : told;
  return timedOut ? [...latest, timeoutWarning(match, seat)] : latest;
}

/** @param {MatchEvent} event @param {number} seat */
function toldTo({ type, data, text, reason }, seat) {
  if (data.seat === seat && type === "seat-resigned") return "You resigned.";
  if (data.seat === seat && type === "seat-forfeited") return OWN_FORFEITS[String(data.why)] ?? text;
  return reason ? `${text} “${reason}”` : text;
}

/**
 * Why the match is over, or over for this seat.
 * @param {Match} match
 * @param {MatchEvent[]} events
 * @param {number} seat
 */
export function whyItEnded(match, events, seat) {
  const standing = events.filter(({ voided }) => !voided);
  const end = standing.findLastIndex(({ type }) => type === "match-finished" || type === "match-voided");
  const upToEnd = standing.slice(0, end + 1);
  const command = upToEnd.slice(
    Math.max(
      0,
      upToEnd.findLastIndex(({ by }) => by),
    ),
  );
  const leaving = standing.filter(({ type, data }) => data.seat === seat && /^seat-(resigned|forfeited)/.test(type));
  const causes = new Set([...leaving, ...command.filter(({ type }) => CAUSES_OF_AN_END.includes(type))]);
  const sentences = [...causes].map((event) => toldTo(event, seat));
  if (match.status === "running" || match.status === "paused") sentences.push("The others play on.");
  return sentences.join(" ");
}

/**
 * A seat's place, which one that has left knows before the end: the lowest that was still open.
 * @param {Match} match
 * @param {number} seat
 */
export const placeOf = ({ result, out, seats }, seat) =>
  result?.places[seat] ?? (out.includes(seat) ? seats - out.indexOf(seat) : null);

/** @param {Match} match @param {Fields} options */
const lastRound = ({ position }, options) => position.last_round ?? position.max_rounds ?? options.max_rounds;

/**
 * The limits that bear on the next move, in a few words.
 * @param {Match} match
 * @param {Fields} options
 * @param {number} seat
 * @param {number} now
 */
export function limits(match, options, seat, now) {
  const [{ round }, last] = [match.position, lastRound(match, options)];
  const waiting = !match.clock && match.deadline && match.to_act.includes(seat);
  return [
    last && (round ? `Round ${Math.min(Number(round), Number(last))} of ${last}.` : `At most ${last} rounds.`),
    waiting && `Move within ${roughly(Math.max(0, Date.parse(String(match.deadline)) - now) / 1000)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Match} match @param {number} absenceSeconds */
const forfeitRule = ({ clock }, absenceSeconds) =>
  clock
    ? `Each move that you miss is a timeout, and the ${ordinal(clock.max_timeouts)} forfeits.`
    : `Staying away from your turn for ${roughly(absenceSeconds)} forfeits.`;

/** @param {Match} match @param {number} absenceSeconds */
export const offlineWarning = (match, absenceSeconds) =>
  `Offline${match.clock ? ", and your clock runs on" : ""}. ${forfeitRule(match, absenceSeconds)} Reconnecting…`;

/**
 * The terms of a match, in full.
 * @param {Match} match
 * @param {Fields} options
 * @param {number} absenceSeconds
 */
export function termsInFull(match, options, absenceSeconds) {
  const [{ clock }, last] = [match, lastRound(match, options)];
  return [
    !clock && "There is no clock.",
    clock?.move_seconds && `You have ${roughly(clock.move_seconds)} for each move. A turn may take several moves.`,
    clock?.bank_seconds && `You have ${clockTime(clock.bank_seconds)} in reserve, for the whole match.`,
    clock?.increment_seconds && `Each move adds ${roughly(clock.increment_seconds)} to your reserve.`,
    clock && "When your time runs out, the clock moves for you.",
    forfeitRule(match, absenceSeconds),
    match.takebacks && "You may take your last move back, if every other person allows it. Dice are then rolled anew.",
    last && `The match ends after round ${last} at the latest. Then whoever is ahead wins.`,
  ].filter((sentence) => typeof sentence === "string");
}
