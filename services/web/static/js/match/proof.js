// A player's own evidence: the entropy that they gave, and the server's signed receipts for what they saw.
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { withQuery } from "../query.js";
import { ask, button, download } from "../ui.js";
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
  const earlier = (loadStored(matchId).receipts ?? []).slice(0, MAX_RECEIPTS - 1);
  const offered = new Set();
  /** @type {Match} */
  let newest;
  /** @type {number | undefined} */
  let timer;

  async function fetchReceipt() {
    timer = undefined;
    const { version, hash } = newest;
    if (earlier.some((receipt) => receipt.hash === hash)) return;
    const receipt = await get(withQuery(`/v1/matches/${matchId}/receipt`, { version })).catch(() => null);
    if (receipt?.hash === hash) store(matchId, { receipts: [...earlier, receipt] });
  }

  return (match) => {
    newest = match;
    if (match.result) {
      clearTimeout(timer);
      timer = undefined;
    }
    timer ??= setTimeout(fetchReceipt, match.result ? 0 : RECEIPT_EVERY_MS);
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

/** @param {Match} match */
export function showProof(match) {
  const { entropy = {}, receipts = [] } = loadStored(match.id);
  const given = Object.values(entropy).filter(Boolean);
  /** @param {Receipt} receipt */
  const fileOf = (receipt) => `${match.id}-receipt-${receipt.version}.json`;
  const command = [
    `turnlog verify ${match.id}.jsonl`,
    ...receipts.map((receipt) => `--receipt ${fileOf(receipt)}`),
    ...given.map((value) => `--entropy ${value}`),
  ].join(" ");
  const record = withQuery(`/v1/matches/${match.id}/record`, { invite: match.invite });
  const ownDice = given.length > 0 && " This browser then added entropy of its own, which went into every roll.";
  ask(
    "Proof of fair play",
    [
      h(
        "p",
        {},
        "Before any roll, the server committed to the seed of its dice, which it reveals at the end.",
        ownDice,
      ),
      h("p", {}, "Save these files and run the command. It checks every move and roll, and needs no server."),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button small", href: record, download: true }, "Record"),
        receipts.map((receipt) =>
          button(`Receipt for version ${receipt.version}`, () => download(fileOf(receipt), JSON.stringify(receipt)), {
            class: "small",
          }),
        ),
        button("Command", () => download(`${match.id}-verify.txt`, `${command}\n`), { class: "small" }),
      ),
      h("pre", {}, command),
    ],
    { confirm: "Close", cancel: false },
  );
}
