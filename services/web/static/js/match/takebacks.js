// Asking to take a move back, and answering somebody who asks.
import { fill, h } from "../dom.js";
import { button } from "../ui.js";
import { listed, seatName } from "../words.js";

/**
 * Returns a function that updates the button and the banner for a match.
 * @param {HTMLElement} row The seat's buttons, which gain one.
 * @param {HTMLElement} banner
 * @param {number} seat
 * @param {{ send: (action: Action) => void, isWaiting: () => boolean }} moves
 * @returns {(match: Match) => void}
 */
export function createTakebacks(row, banner, seat, { send, isWaiting }) {
  /** @param {string} label @param {string} verb @param {string} [look] */
  const control = (label, verb, look = "") =>
    button(label, () => isWaiting() || send({ type: `seat-takeback-${verb}` }), { class: `small ${look}` });
  const asking = control("Take back my move", "ask");
  asking.addEventListener("click", () => scrollTo(0, 0)); // On a phone, the board and the banner are up there.
  const [allowing, refusing] = [control("Allow", "accept", "primary"), control("Refuse", "decline")];
  const withdrawing = control("Never mind", "decline");
  const words = h("span", { class: "grow", role: "status" });
  fill(banner, words, allowing, refusing, withdrawing);
  row.prepend(asking);

  return (match) => {
    const request = match.takebacks?.request;
    asking.hidden = seat < 0 || !match.takebacks || match.status !== "running" || match.out.includes(seat);
    asking.disabled = !match.takebacks?.may_ask.includes(seat);
    banner.hidden = !request;
    if (!request) return;
    const [mine, awaited] = [request.seat === seat, request.awaited.includes(seat)];
    const asker = mine ? "You ask to take your" : `${seatName(match, request.seat)} asks to take their`;
    const waiting = `Waiting for ${listed(request.awaited.map((each) => seatName(match, each)))}.`;
    const text = `${asker} last move back. ${awaited ? "If you move, you refuse." : waiting}`;
    if (words.textContent !== text) fill(words, text);
    allowing.hidden = refusing.hidden = !awaited;
    withdrawing.hidden = !mine;
  };
}
