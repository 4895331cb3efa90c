// Numbers and names as people read them.

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} number */
export const ordinal = (number) => number + ENDINGS[ORDINALS.select(number)];
/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {MatchSummary} match @param {number} seat */
export const seatName = (match, seat) => match.names[seat] ?? match.entrant_names?.[seat] ?? `Seat ${seat}`;
/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
/** @param {string} at */
export const dateTime = (at) => new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * 0:42, 12:05 or 1:02:03
 * @param {number} seconds
 */
export function clockTime(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** @param {number} value */
export const rating = (value) =>
  value
    .toFixed(1)
    .replace(/^-0\.0$/, "0.0")
    .replace("-", "−");

/**
 * The names of those who have taken a seat.
 * @param {MatchSummary} match
 */
export const presentNames = (match) => match.names.flatMap((name) => name || []);

/**
 * Where a match stands, in a few words for somebody who is watching.
 * @param {MatchSummary & { to_act?: number[], unready?: number[], chain_due?: number[], out?: number[] }} match
 */
export function statusText(match) {
  /** @param {number[]} seats */
  const named = (seats) => listed(seats.map((seat) => seatName(match, seat)));
  if (match.status === "paused") return "Paused";
  if (match.status === "void") return "Void";
  const awaited = match.chain_due?.length ? match.chain_due : match.unready;
  if (awaited?.length) return `Waiting for ${named(awaited)}`;
  const unused = match.out?.filter((seat) => !match.players[seat]) ?? [];
  const empty = match.seats - match.players.filter(Boolean).length - unused.length;
  if (match.status === "open") return empty ? `Waiting for ${count(empty, "player")}` : "About to start";
  if (match.status === "running" && match.to_act?.length === 0) return "Waiting";
  if (match.status === "running") return `${named(match.to_act ?? [])} to play`;
  const winners = (match.result?.places ?? []).flatMap((place, seat) => (place === 1 ? [seat] : []));
  return `${named(winners)} ${winners.length > 1 ? "share first place" : "wins"}`;
}

/**
 * What somebody should know before sitting down.
 * @param {MatchSummary} match
 */
export function terms({ clock, rated, seats }) {
  const times = [
    clock?.bank_seconds && `${clockTime(clock.bank_seconds)} each`,
    clock?.move_seconds && `${clockTime(clock.move_seconds)} a move`,
  ].filter(Boolean);
  return [`${seats} seats`, times.join(" and ") || "no clock", rated ? "rated" : "unrated"].join(" · ");
}
