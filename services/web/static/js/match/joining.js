// Taking a seat, always with this browser's own entropy.
import { ensurePlayer, get, post } from "../api.js";
import { isConflict, Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { leaveFor } from "../ui.js";
import { giveEntropy } from "./storage.js";

/** @param {Match} match @param {string} [name] */
export async function join(match, name) {
  const player = await ensurePlayer(name);
  try {
    await giveEntropy(match, (entropy) => post(`/v1/matches/${match.id}/join`, { entropy, invite: match.invite }));
  } catch (error) {
    // Another tab or device may have taken the seat already.
    const now = isConflict(error) ? await get(withQuery(`/v1/matches/${match.id}`, { invite: match.invite })) : null;
    if (!now?.players.includes(player.id)) throw error;
  }
}

/**
 * Opens a match, sits down, seats bots of `level` if there is one, and goes there.
 * @param {Fields} terms
 * @param {string | false} level
 */
export async function startMatch(terms, level) {
  if ((await ensurePlayer()).id === "admin")
    throw new Problem(403, { detail: "The admin cannot take a seat. Sign out to play." });
  const match = await post("/v1/matches", terms);
  await join(match);
  // A conflict means that people were quicker, and the match is full.
  if (level)
    await post(`/v1/matches/${match.id}/bots`, { level }).catch((error) => isConflict(error) || Promise.reject(error));
  await leaveFor(`/matches/${match.id}`);
}
