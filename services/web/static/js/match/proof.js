// A player's own evidence: the entropy that they gave, and the server's signed receipts for what they saw.
import { get, post } from "../api.js";
import { withQuery } from "../query.js";
import { giveEntropy, loadStored, store } from "./storage.js";

const MAX_RECEIPTS = 8;
const RECEIPT_EVERY_MS = 2000;

/**
 * Returns a function to call with each new state of a match in which `seat` is the viewer's.
 * @param {string} matchId
 * @param {number} seat
 * @returns {(match: Match) => void}
 */
export function collectProof(matchId, seat) {
  // A receipt covers every event before it, so one is enough for each visit. Those of earlier visits are kept,
  // since they would show if the server had rewritten the history in between.
  /** @type {Receipt | undefined} */
  let ofThisVisit;
  const earlier = () =>
    (loadStored(matchId).receipts ?? []).filter(({ hash }) => hash !== ofThisVisit?.hash).slice(0, MAX_RECEIPTS - 1);
  const offered = new Set();
  /** @type {Match} */
  let newest;
  /** @type {number | undefined} */
  let timer;

  async function fetchReceipt() {
    timer = undefined;
    const { version, hash } = newest;
    if (earlier().some((receipt) => receipt.hash === hash)) return;
    const receipt = await get(withQuery(`/v1/matches/${matchId}/receipt`, { version })).catch(() => null);
    if (receipt?.hash !== hash) return;
    store(matchId, { receipts: [...earlier(), receipt] });
    ofThisVisit = receipt;
  }

  return (match) => {
    newest = match;
    if (match.result) {
      clearTimeout(timer);
      timer = undefined;
    }
    // In a signed match each of the seat's moves brings a receipt.
    if (!match.signed || match.result) timer ??= setTimeout(fetchReceipt, match.result ? 0 : RECEIPT_EVERY_MS);
    if (
      match.may_add_entropy.includes(seat) &&
      ["running", "paused"].includes(match.status) &&
      !offered.has(match.commitment)
    ) {
      offered.add(match.commitment);
      // It is refused if a roll or another device came first, and then there is nothing more to do.
      giveEntropy(match, (entropy) => post(`/v1/matches/${matchId}/entropy`, { entropy })).catch(() => {});
    }
  };
}
