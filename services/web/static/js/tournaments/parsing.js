// Reads what a director types: points, places and a player's id.
import { Problem } from "../problem.js";

const DID_NOT_PLAY = "0";

/**
 * The points for each place at a table of `size`. One comma inside a number is a decimal comma.
 * @param {string} text
 * @param {string} size
 */
export function parsePoints(text, size) {
  const words = text
    .trim()
    .split(/,\s+|[\s;]+/)
    .flatMap((word) => (word.split(",").length > 2 ? word.split(",") : word));
  const points = words.filter(Boolean).map((word) => Number(word.replace(",", ".")));
  if (!points.every(Number.isFinite)) {
    throw new Problem(400, { detail: `Give the points at a table of ${size} as numbers with spaces between them.` });
  }
  return points;
}

/** @param {{ entrant: string, place: string }[]} typed */
export function parseResult(typed) {
  const played = typed.filter(({ place }) => place !== DID_NOT_PLAY);
  return {
    places: Object.fromEntries(played.map(({ entrant, place }) => [entrant, Number(place)])),
    forfeits: typed.filter(({ place }) => place === DID_NOT_PLAY).map(({ entrant }) => entrant),
  };
}

/**
 * A player's id, from the id, the address of their page, or "Name (id)". A name may itself look like an id.
 * @param {string} text
 */
export const parsePlayerId = (text) => text.match(/\bp_\w+/g)?.at(-1) ?? text.trim();
