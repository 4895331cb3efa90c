// Taking a seat, always with this browser's own entropy, and with its own key where the match is signed.
import { ensurePlayer, get, post } from "../api.js";
import { isConflict, Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { leaveFor } from "../ui.js";
import { giveEntropy } from "./storage.js";

/**
 * Calls `send` with what a seat adds to its join: in a signed match, a new key and chain.
 * @param {{ id: string | null, signed: boolean }} match A rematch's id is not known yet.
 * @param {(keys: Fields) => Promise<Match>} send
 */
export async function withKeys({ id, signed }, send) {
  if (!signed) return send({});
  const { joinWithKeys } = await import("../signing/keys.js").catch(() => {
    throw new Problem(503, { detail: "The connection dropped. Reload this page, and try again." });
  });
  return joinWithKeys(id, (await ensurePlayer()).id, send);
}

/** @param {Match} match @param {string} [name] @param {number} [seat] Only in a match with a start. */
export async function join(match, name, seat) {
  const player = await ensurePlayer(name);
  try {
    await giveEntropy(match, (entropy) =>
      withKeys(match, (keys) => post(`/v1/matches/${match.id}/join`, { entropy, seat, invite: match.invite, ...keys })),
    );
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
 * @param {{ seat?: number, started?: (match: Match) => unknown }} [more] `started` is awaited before going there.
 */
export async function startMatch(terms, level, { seat, started } = {}) {
  if ((await ensurePlayer()).id === "admin")
    throw new Problem(403, { detail: "The admin cannot take a seat. Sign out to play." });
  const match = await post("/v1/matches", { signed: true, ...terms });
  await join(match, undefined, seat);
  // A conflict means that people were quicker, and the match is full.
  if (level)
    await post(`/v1/matches/${match.id}/bots`, { level }).catch((error) => isConflict(error) || Promise.reject(error));
  await started?.(match);
  await leaveFor(`/matches/${match.id}`);
}
