// Makes the bodies of a seat's signed actions. Whether a link is due, and which, comes from the checked history.
import { loadStored, store } from "../match/storage.js";
import { isGameOfTurns } from "./dice.js";
import { keep, newKeys } from "./keys.js";
import { moveMessage } from "./messages.js";

const MAX_UNRECORDED = 20;

/** @typedef {import("./witness.js").Witness} Witness */
/** @typedef {{ action: StoredCommand["action"], expected_version?: number, link?: string, signature?: string }} Body */

/** @param {Witness} witness @param {Body["action"]} action @param {number} version @param {string} [link] @returns {Body} */
function signed(witness, action, version, link) {
  const message = moveMessage(witness.id, witness.history().hashAt(version) ?? "", link, action);
  return { action, expected_version: version, link, signature: witness.keys()?.sign(message) };
}

/**
 * The body of a move or a resignation, or why there is none.
 * @param {Witness} witness
 * @param {Action} action
 * @param {Pick<Match, "version" | "hash" | "to_act">} match As the player saw it.
 * @returns {Body | "alarm" | "no-key" | "stale"}
 */
export function signMove(witness, action, { version, hash, to_act: toAct }) {
  const [history, keys] = [witness.history(), witness.keys()];
  if (witness.alarms().length) return "alarm";
  if (history.hashAt(version) !== hash) return "stale";
  const { key, chain, lastActed } = history.seats[witness.seat];
  if (!key) return { action, expected_version: version };
  if (!keys) return "no-key";
  // Another tab has moved since, and the link after its one is not due yet.
  if (version < lastActed || version < history.seedVersion) return "stale";
  const inRun = history.versions[version - 1].lastMover === witness.seat;
  // Who must act is the server's word, so it counts only in a game that may have simultaneous moves.
  const othersAct = !isGameOfTurns(history.terms) && toAct.some((seat) => seat !== witness.seat);
  const due = chain && !/^(resign$|seat-)/.test(action.type) && (!inRun || othersAct);
  if (due && (!chain.given || chain.given >= keys.length)) return "stale";
  const body = signed(witness, action, version, due ? keys.chain(chain.after)(chain.given + 1) : undefined);
  const sent = { signature: body.signature ?? "", version, link: Boolean(due) };
  const { unrecorded = [] } = loadStored(witness.id);
  const others = unrecorded.filter(({ signature }) => signature !== sent.signature);
  store(witness.id, { unrecorded: [...others, sent].slice(-MAX_UNRECORDED) });
  return body;
}

/**
 * What the seat must send by itself now: a new chain, a first link, or a new key when its chain has run out
 * or its player has retired the old one.
 * Each is signed on the earliest version that will do, so that every tab makes the very same request.
 * @param {Witness} witness
 * @param {number[]} unready As the server lists them, which can hold a first link back but never bring one out.
 * @returns {Body | null}
 */
export function duty(witness, unready) {
  const [history, keys] = [witness.history(), witness.keys()];
  if (!keys || history.ended || witness.alarms().length) return null;
  const { chain, chainDue, lastExpected, lastActed, out } = history.seats[witness.seat];
  const from = (/** @type {number} */ version) => Math.max(version, history.seedVersion, lastExpected + 1);
  const { retiring } = loadStored(witness.id);
  if (retiring?.old === keys.key) return signed(witness, { type: "seat-key", key: retiring.key }, from(lastActed));
  if (chainDue) {
    const action = { type: "seat-chain", chain: keys.chain(history.commitment)(0) };
    return signed(witness, action, from(1));
  }
  if (chain?.given === 0 && history.mayGetReady() && unready.includes(witness.seat))
    return signed(witness, { type: "seat-ready" }, from(history.chainsVersion), keys.chain(chain.after)(1));
  if (!chain || chain.given < keys.length || out) return null;
  const next = keys.next();
  keep(next, witness.id);
  return signed(witness, { type: "seat-key", key: next.key }, from(lastActed));
}

/**
 * Gives the seat a key of this device's, which nothing vouches for. Null if the browser cannot keep one.
 * @param {Witness} witness
 * @returns {Body | null}
 */
export function takeOver({ id }) {
  const keys = newKeys();
  return keep(keys, id) ? { action: { type: "seat-key", key: keys.key } } : null;
}
