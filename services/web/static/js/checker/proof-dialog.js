// "Proof of fair play": checks a match's record against what this browser kept, and offers the files.
import { fill, h } from "../dom.js";
import { loadSecret, loadStored, receiptsIn } from "../match/storage.js";
import { Problem, problemIn } from "../problem.js";
import { withQuery } from "../query.js";
import { forPeople } from "../refusals.js";
import { faultText } from "../signing/wording.js";
import { ask, button, download } from "../ui.js";
import { seatName } from "../words.js";
import { checkRecord, wrong } from "./check.js";
import { findings } from "./findings.js";
import { verdictParts } from "./verdict.js";
import { askServer, ownEvidence, withRules } from "./with-server.js";

/** @typedef {import("./check.js").Verdict} Verdict */
/** @typedef {import("../signing/witness.js").Witness} Witness */

/** @param {Match} match */
const recordPath = ({ id, invite }) => withQuery(`/v1/matches/${id}/record`, { invite });

/** @param {string} why @returns {Verdict} */
const notChecked = (why) => ({ outcome: "unknown", title: "Not checked", answer: [why] });

/** @param {Match} match */
async function fetchRecord(match) {
  const response = await fetch(recordPath(match), { signal: AbortSignal.timeout(120_000) });
  if (!response.ok) throw await problemIn(response);
  return response.blob();
}

/** What a seat can say while there is no record. @param {Match} match @param {Witness} [witness] @returns {Promise<Verdict>} */
async function whileHidden(match, witness) {
  if (!witness) return notChecked("Hands are hidden until the match ends. Then everything can be checked.");
  await witness.reach(match);
  return witness.inTurn(() => {
    const [history, [alarm]] = [witness.history(), witness.alarms()];
    const nameOf = (/** @type {number} */ seat) => seatName(match, seat);
    if (!alarm) return findings(history, nameOf, ownEvidence(match.id), false);
    return { ...wrong(faultText(alarm, history, nameOf)), title: "Something is wrong with this match" };
  });
}

/** The receipts, and the command that checks with them. @param {Match} match @param {boolean} hasRecord @param {Witness} [witness] */
function files(match, hasRecord, witness) {
  const stored = loadStored(match.id);
  const receipts = [...(stored.lost ?? []).flatMap((gone) => gone.receipts), ...receiptsIn(stored)];
  const history = witness?.history();
  const joinedWith = history?.seats[witness?.seat ?? -1]?.firstKey;
  const seatKey = joinedWith && loadSecret(joinedWith) ? joinedWith : null;
  /** @param {Receipt} receipt */
  const fileOf = (receipt) => `${match.id}-receipt-${receipt.version}.json`;
  const command = [
    `turnlog verify ${match.id}.jsonl`,
    ...receipts.map((receipt) => `--receipt ${fileOf(receipt)}`),
    ...Object.values(stored.entropy ?? {}).flatMap((value) => (value ? `--entropy ${value}` : [])),
    ...(seatKey ? [`--seat-key ${seatKey}`] : []),
  ].join(" ");
  const small = { class: "small" };
  return h(
    "details",
    {},
    h("summary", {}, "Check it without this site"),
    h(
      "div",
      { class: "stack tight" },
      h(
        "p",
        { class: "hint" },
        "This page comes from the server. A checker that you have saved, or the command, does not.",
      ),
      h(
        "div",
        { class: "row" },
        hasRecord && h("a", { class: "button small", href: recordPath(match), download: true }, "Record"),
        receipts.map((receipt, at) =>
          button(
            receipts.length > 1 ? `Receipt ${at + 1}` : "Receipt",
            () => download(fileOf(receipt), JSON.stringify(receipt)),
            small,
          ),
        ),
        h("a", { class: "button small", href: "/check/offline", download: true }, "Offline checker"),
        button("Command", () => download(`${match.id}-verify.txt`, `${command}\n`), small),
      ),
      seatKey && h("p", { class: "hint" }, "Your seat's key: ", h("code", { class: "name" }, seatKey)),
      h("pre", {}, command),
    ),
  );
}

/** @param {Match} match @param {Witness} [witness] In a signed match, the viewer's seat's. */
export async function showProof(match, witness) {
  const box = h(
    "div",
    { id: "verdict", class: "stack tight", role: "status", tabindex: -1, autofocus: true },
    h("p", {}, "Checking…"),
  );
  const hasRecord = !match.hidden || match.status === "finished" || match.status === "void";
  ask("Proof of fair play", [box, files(match, hasRecord, witness)], { confirm: "Close", cancel: false });

  /** @param {{ verdict: Verdict, note?: Child }} found */
  function show({ verdict, note }) {
    const { version, move } = verdict;
    const href = withQuery(`/matches/${match.id}/replay`, { at: version, invite: match.invite });
    const board = version && move && h("a", { class: "button", href }, `Show move ${move} on the board`);
    fill(box, verdictParts(verdict, [note, board || null]));
  }

  if (!hasRecord) return show({ verdict: await whileHidden(match, witness) });
  // It is read first, so that it has nothing newer than the record. The record must also have what this page shows.
  const kept = ownEvidence(match.id);
  const evidence = { ...kept, seen: kept.seen ?? { version: match.version, hash: match.hash }, fresh: true };
  const record = await fetchRecord(match).catch((error) =>
    error instanceof Problem ? forPeople(error) : "The record could not be fetched. Try again when you are online.",
  );
  if (typeof record === "string") return show({ verdict: notChecked(record) });
  const report = askServer(record);
  const verdict = await checkRecord(await record.text(), () => evidence);
  show({ verdict, note: verdict.outcome !== "bad" && h("p", {}, "The server is checking the rules…") });
  show(withRules(verdict, await report));
}
