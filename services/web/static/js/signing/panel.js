// A seat's part in a signed match, on the match's page: it signs, and shows alarms and weakenings.
import { $, fill, h } from "../dom.js";
import { loadSecret, loadStored } from "../match/storage.js";
import { Problem } from "../problem.js";
import { forPeople } from "../refusals.js";
import { ask, busy, button, toast } from "../ui.js";
import { seatName } from "../words.js";
import { sitAt } from "./seat.js";
import { signMove, takeOver } from "./signer.js";
import { faultText, weakenings } from "./wording.js";

/**
 * @param {() => Match} newest
 * @param {number} seat
 * @param {{ answered: (answer: Accepted) => void, changed: () => void }} listeners
 */
export function createSigning(newest, seat, { answered, changed }) {
  const { id } = newest();
  const { witness, send, doDuty } = sitAt(newest, seat, { answered, changed: draw });
  const nameOf = (/** @type {number} */ each) => seatName(newest(), each);
  /** @type {MatchEvent[]} Of a command that has not ended yet. */
  const arriving = [];
  /** @type {"alarm" | "no-key" | null} */
  let obstacle = null;
  let drawn = "";

  async function playOn() {
    const warning = "This device then signs moves on the history that the server shows now. It keeps its evidence.";
    if (!(await ask("Play on anyway?", h("p", {}, warning), { confirm: "Play on", danger: true }))) return;
    await witness.consent();
  }

  function goOnHere() {
    const warning =
      "The others are told, and your share in the dice ends. The other device can no longer move for you.";
    async function work() {
      const body = takeOver(witness);
      if (!body)
        throw new Problem(400, { detail: "This browser stores nothing for this site, so it cannot keep a key." });
      await send(body);
    }
    return ask("Go on without the other device?", h("p", {}, warning), { confirm: "Go on here", work });
  }

  /** @param {Alarm} alarm */
  function alarmText(alarm) {
    const history = witness.history();
    const text = faultText(alarm, history, nameOf);
    if (alarm.kind !== "lost") return text;
    const { seen } = loadStored(id);
    const restored = history.notable.findLast(({ type, data }) => type === "seed-committed" && data.why === "restored");
    const [before, now] = [seen?.move ?? 0, history.stepAt(history.version)?.move ?? 0];
    const moves =
      before > now ? ` This device saw move ${before}, and the server has ${now ? `only ${now}` : "none"}.` : "";
    return `${text}${moves}${restored ? " The server says that it was restored from a backup." : ""}`;
  }

  /** @returns {{ kind: string, text: string, actions?: [string, () => unknown][] }[]} */
  function notices() {
    const history = witness.history();
    const [alarm] = witness.alarms();
    const evidence = /** @type {[string, () => unknown]} */ (["See the evidence", () => $("#proof").click()]);
    if (alarm)
      return [
        {
          kind: "bad",
          text: alarmText(alarm),
          actions: [evidence, [history.ended ? "Dismiss" : "Play on anyway", playOn]],
        },
      ];
    const own = history.steps.filter((step) => step.seat === seat);
    const goOn = /** @type {[string, () => unknown][]} */ (obstacle ? [["Go on without it", goOnHere]] : []);
    if (lacksKey() && own.some(({ key }) => key && loadSecret(key))) {
      const vouched = history.notable.findLast(({ type, data }) => type === "seat-key-replaced" && data.seat === seat)
        ?.data.vouched;
      return vouched
        ? [{ kind: "warn", text: "You have moved this match to another device.", actions: goOn }]
        : [
            {
              kind: "bad",
              text: "Another device has taken your seat over. If that was not you, call the arbiter.",
              actions: [
                evidence,
                ...goOn.map(([, work]) => /** @type {[string, () => unknown]} */ (["Take it back", work])),
              ],
            },
          ];
    }
    if (obstacle) {
      const text =
        "Another device has the key that signs your moves. On that one, open this match and press “Change device”.";
      return [{ kind: "warn", text, actions: goOn }];
    }
    // Each stays until the seat has moved since, and is in the log and the verdict for good.
    const moved = own.findLast(({ command }) => command.type === "act")?.version ?? -1;
    return weakenings(history, nameOf).flatMap(({ version, text }) =>
      version > moved ? [{ kind: "warn", text }] : [],
    );
  }

  const lacksKey = () => Boolean(witness.history().seats[seat]?.key) && !witness.keys();

  function draw() {
    const { ended, seats } = witness.history();
    const [before, plays] = [obstacle, !ended && !seats[seat]?.out];
    obstacle = witness.alarms().length ? "alarm" : plays && lacksKey() ? "no-key" : null;
    $("#change-device").hidden = !plays || !witness.keys();
    const wanted = notices();
    // It is an alert, which a screen reader would read again.
    if (drawn !== JSON.stringify(wanted)) {
      drawn = JSON.stringify(wanted);
      const parts = wanted.map(({ kind, text, actions = [] }) =>
        h(
          "div",
          { class: `notice ${kind} stack tight` },
          h("p", {}, text),
          actions.length > 0 &&
            h(
              "div",
              { class: "row" },
              actions.map(([label, work]) => button(label, work, { class: "small" })),
            ),
        ),
      );
      fill($("#signing"), parts).hidden = !parts.length;
    }
    // The board and the log may be those of a history that is gone.
    if (before === "alarm" && obstacle !== "alarm") location.reload();
    else if (obstacle !== before) changed();
  }

  const changeDevice = async () => (await import("./handover.js")).offer(newest(), witness);
  $("#change-device").addEventListener("click", () => busy($("#change-device"), changeDevice));
  // Another tab may have got the key, or the player's consent.
  addEventListener(
    "storage",
    ({ key }) =>
      key?.startsWith(obstacle === "alarm" ? `turnlog:${id}` : "turnlog-secret:") && obstacle && witness.take([]),
  );
  witness.reach(newest());

  return {
    witness,
    /** Why the seat cannot move here, in a few words, or null. */
    headline: () => obstacle && (obstacle === "alarm" ? "Something is wrong" : "Your key is on another device"),
    /** Takes each event of the feed. @param {MatchEvent} event */
    received(event) {
      if (arriving.push(event) && event.last) witness.take(arriving.splice(0));
    },
    /** Call it when `newest` has changed. */
    arrived: doDuty,
    /** @param {Accepted} answer */
    answered: ({ events }) => witness.take(events),
    /** The body of a move, or null if there can be none. @param {Action} action @param {Match} seen */
    async sign(action, seen) {
      try {
        await witness.reach(seen);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        toast(`Your move was not sent. ${forPeople(error)}`, "bad");
        return null;
      }
      const body = await witness.inTurn(() => signMove(witness, action, seen));
      if (typeof body !== "string") return { ...body, receipt: true };
      if (body === "stale") toast("The match changed before your move was sent, so it was not played.", "warn");
      else $("#signing").scrollIntoView({ block: "nearest" });
      return null;
    },
  };
}
