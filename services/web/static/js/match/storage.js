// What this browser stores for each match: its entropy and its receipts.
import { randomHex } from "../random.js";

/**
 * @typedef {object} Stored
 * @property {Record<string, string | undefined>} [entropy] By the commitment of the seed that it was given for.
 * @property {Receipt[]} [receipts]
 * @property {number} [at] When it was last written.
 */

const PREFIX = "turnlog:";
const MAX_MATCHES = 300;

/**
 * For a browser whose storage is full or turned off.
 * @type {Map<string, Stored>}
 */
const inMemory = new Map();

/** @param {string} matchId @returns {Stored} */
export function loadStored(matchId) {
  try {
    return inMemory.get(matchId) ?? JSON.parse(localStorage.getItem(PREFIX + matchId) ?? "null") ?? {};
  } catch {
    return {};
  }
}

function evictOldest() {
  const ids = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  if (ids.length <= MAX_MATCHES) return;
  const [oldest] = ids.sort((a, b) => (loadStored(a).at ?? 0) - (loadStored(b).at ?? 0));
  localStorage.removeItem(PREFIX + oldest);
}

/** @param {string} matchId @param {Stored} changes */
export function store(matchId, changes) {
  const value = { ...loadStored(matchId), ...changes, at: Date.now() };
  try {
    localStorage.setItem(PREFIX + matchId, JSON.stringify(value));
    inMemory.delete(matchId);
    evictOldest();
  } catch {
    inMemory.set(matchId, value);
  }
}

/** @param {Match} match @param {string | undefined} entropy */
export function storeEntropy({ id, commitment }, entropy) {
  store(id, { entropy: { ...loadStored(id).entropy, [commitment]: entropy } });
}

/**
 * Calls `send` with this browser's entropy for the match's present seed. It is stored before it is sent, since
 * the answer may never come. It is dropped if it is refused, since `turnlog verify` would then not find it.
 * @param {Match} match
 * @param {(entropy: string) => Promise<unknown>} send
 */
export async function giveEntropy(match, send) {
  const earlier = loadStored(match.id).entropy?.[match.commitment];
  const entropy = earlier ?? randomHex(32);
  storeEntropy(match, entropy);
  try {
    return await send(entropy);
  } catch (error) {
    storeEntropy(match, earlier);
    throw error;
  }
}
