// A seat's secrets. Its key and every chain follow from one secret, so two tabs or two phones that hold it
// give the same link at the same point of the history, and need no lock.
import { loadSecret, store, storeSecret } from "../match/storage.js";
import { randomHex } from "../random.js";
import { hashChain, hmac, publicKey, sign } from "./crypto.js";

const CHAIN_LENGTH = 20_000;

/** @type {Map<string, (n: number) => string>} */
const chains = new Map();

/** @param {string} secret @param {number} [length] Of its chains. */
export function seatKeys(secret, length = CHAIN_LENGTH) {
  const signingKey = hmac(secret, "key");
  return {
    secret,
    length,
    key: publicKey(signingKey),
    /** @param {string} message */
    sign: (message) => sign(signingKey, message),
    /** @param {string} after The commitment of the seed that it is given after, or nothing for a join. */
    chain(after) {
      const last = hmac(secret, "chain", after, length);
      const chain = chains.get(last) ?? hashChain(last, length);
      chains.set(last, chain);
      return chain;
    },
    /** What replaces these when a chain runs out. */
    next: () => seatKeys(hmac(secret, "next"), length),
  };
}

/** @typedef {ReturnType<typeof seatKeys>} SeatKeys */

/**
 * Stores keys before they are sent, since the answer may never come. Returns whether they will outlive the page.
 * @param {SeatKeys} keys
 * @param {string | null} matchId Null for a rematch, whose id is not known yet.
 */
export const keep = ({ key, secret, length }, matchId) => storeSecret(key, { secret, length, match: matchId });

export const newKeys = () => seatKeys(randomHex(32));

/**
 * Calls `send` with the key and chain for a join. A browser that cannot store them plays unsigned.
 * @param {string | null} matchId Null for a rematch.
 * @param {string} playerId
 * @param {(keys: Fields) => Promise<Match>} send
 */
export async function joinWithKeys(matchId, playerId, send) {
  const keys = newKeys();
  if (!keep(keys, matchId)) return send({});
  const match = await send({ key: keys.key, chain: keys.chain("")(0) });
  keep(keys, match.id);
  store(match.id, { joined: playerId });
  return match;
}

/** The secrets behind a key, if this browser has them for this match. @param {string} matchId @param {string | null} key */
export function keysFor(matchId, key) {
  const kept = key && loadSecret(key);
  // A chain's links are public once they are given, so it must never serve a second match.
  if (!kept || (kept.match ?? matchId) !== matchId) return null;
  const keys = seatKeys(kept.secret, kept.length);
  if (!kept.match) keep(keys, matchId);
  return keys;
}
