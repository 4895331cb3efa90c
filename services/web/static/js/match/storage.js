// What this browser stores for each match: its entropy, its receipts, its seat's secrets and what it has seen.
import { randomHex } from "../random.js";

/** @typedef {{ secret: string, length: number, match: string | null }} StoredSecret */

const SECRET_PREFIX = "turnlog-secret:";
const PREFIX = "turnlog:";
const MAX_MATCHES = 300;

/**
 * For a browser whose storage is full or turned off.
 * @type {Map<string, StoredMatch>}
 */
const inMemory = new Map();

/** @param {string} matchId @returns {StoredMatch} */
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
  for (const name of Object.keys(localStorage).filter((key) => key.startsWith(SECRET_PREFIX)))
    if (loadSecret(name.slice(SECRET_PREFIX.length))?.match === oldest) localStorage.removeItem(name);
}

/** @param {string} matchId @param {StoredMatch} changes */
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

/** Each has an item of its own, which no other tab's write can replace. @param {string} key @returns {StoredSecret | null} */
export function loadSecret(key) {
  try {
    return JSON.parse(localStorage.getItem(SECRET_PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether the browser took it. @param {string} key @param {StoredSecret} secret */
export function storeSecret(key, secret) {
  try {
    localStorage.setItem(SECRET_PREFIX + key, JSON.stringify(secret));
    return true;
  } catch {
    return false;
  }
}

/** @param {StoredMatch} stored */
export const receiptsIn = ({ receipts = [], lastReceipt }) =>
  lastReceipt && !receipts.some(({ hash }) => hash === lastReceipt.hash) ? [...receipts, lastReceipt] : receipts;

/**
 * Keeps the server's word that it took a signed action. A receipt covers all before it, so the last is enough.
 * @param {{ signature?: unknown }} body
 * @param {Accepted} answer
 */
export function keepAnswer({ signature }, { match, version, events, receipt }) {
  if (typeof signature !== "string") return;
  const stored = loadStored(match.id);
  const accepted = {
    version: events.find(({ command }) => command?.signature === signature)?.version ?? version,
    signature,
  };
  if (accepted.version > (stored.accepted?.version ?? 0))
    store(match.id, { accepted, lastReceipt: receipt ?? stored.lastReceipt });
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
