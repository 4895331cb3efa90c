// Reads what a director types: points, and a player's id.
import { Problem } from "../problem.js";

/**
 * The points for each place at a table of `size`, or in a season. One comma inside a number is a decimal comma.
 * @param {string} text
 * @param {string} [size]
 */
export function parsePoints(text, size) {
  const words = text
    .trim()
    .split(/,\s+|[\s;]+/)
    .flatMap((word) => (word.split(",").length > 2 ? word.split(",") : word));
  const points = words.filter(Boolean).map((word) => Number(word.replace(",", ".")));
  if (!points.every(Number.isFinite)) {
    const which = size ? `at a table of ${size}` : "for each place";
    throw new Problem(400, { detail: `Give the points ${which} as numbers with spaces between them.` });
  }
  return points;
}

/**
 * A player's id, from the id or the address of their page.
 * @param {string} text
 */
export const parsePlayerId = (text) => text.match(/\bp_\w+/g)?.at(-1) ?? text.trim();
