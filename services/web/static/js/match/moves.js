// Sends a seat's moves through the outbox, and makes sure that one intent is one move.
import { h, targetOf } from "../dom.js";
import { outbox } from "../outbox/index.js";
import { gameName } from "../page-data.js";
import { toast } from "../ui.js";
import { capitalise } from "../words.js";

const DOUBLE_TAP_MS = 500;

/**
 * With a quick answer and no animation, the next choice is under the finger before a double tap has ended.
 * @param {MouseEvent} press
 */
export function guardAgainstSecondTap({ clientX, clientY }) {
  const guard = h("div", { class: "tap-guard" });
  Object.assign(guard.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(guard);
  setTimeout(() => guard.remove(), DOUBLE_TAP_MS);
}

/**
 * @param {Match} match
 * @param {object} listeners
 * @param {(answer: Accepted) => void} listeners.answered
 * @param {() => void} listeners.changed
 * @param {((action: Action) => Promise<Fields | null>) | null} [listeners.sign] Gives the body in a signed match.
 */
export function createMoves({ id, game }, { answered, changed, sign }) {
  const slot = `match:${id}`;
  let acceptedVersion = 0;
  let beingSigned = 0;
  /** @type {MouseEvent | null} The click that is being handled. */
  let press = null;
  addEventListener(
    "click",
    (event) => {
      press = event;
      setTimeout(() => {
        press = null;
      });
    },
    true,
  );
  // A key that is held down would press each new button that takes the focus.
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && targetOf(event).matches("button") && event.preventDefault(),
    true,
  );

  /** The board takes no other move meanwhile. @param {Promise<Fields | null>} signing */
  function signed(signing) {
    beingSigned++;
    changed();
    return signing.finally(() => beingSigned--);
  }

  function dropIfRefused() {
    if (outbox.get(slot)?.state !== "refused") return;
    outbox.discard(slot);
    toast("The match changed before your move arrived, so it was not played.", "warn");
  }

  return {
    /**
     * Whether the board at this version is still waiting for the seat's last move.
     * @param {number} version
     */
    isWaiting: (version) => beingSigned > 0 || Boolean(outbox.get(slot)) || version < acceptedVersion,
    needsSignIn: () => outbox.get(slot)?.state === "signed-out",
    /** @param {Action} action @param {number} version */
    async send(action, version) {
      const pressed = press && targetOf(press).closest("button");
      const label = pressed?.getAttribute("aria-label") ?? pressed?.firstChild?.textContent;
      if (press?.detail) guardAgainstSecondTap(press);
      const body = sign ? await signed(sign(action)) : { action, expected_version: version };
      if (!body) return changed();
      outbox.put({
        slot,
        kind: "move",
        method: "POST",
        path: `/v1/matches/${id}/commands`,
        body,
        title: `Your move in ${gameName(game)}`,
        typed: label || capitalise(action.type.replace(/[-_]/g, " ")),
        page: location.pathname,
      });
    },
    /** Call it once the page can be drawn. */
    listen() {
      outbox.listen(({ type, entry, answer }) => {
        if (entry.slot !== slot) return;
        if (type === "stored") {
          const accepted = /** @type {Accepted} */ (answer);
          acceptedVersion = accepted.version;
          answered(accepted);
        }
        dropIfRefused();
        changed();
      });
      dropIfRefused();
    },
  };
}
