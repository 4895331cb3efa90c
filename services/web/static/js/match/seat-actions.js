// A seated player's buttons to resign and to call the arbiter, and the notices about disputes and rulings.
import { fill, h } from "../dom.js";
import { ask, button } from "../ui.js";
import { callArbiter } from "./call-arbiter.js";
import { notices } from "./events.js";

/**
 * Returns a function that updates the buttons for a match.
 * @param {HTMLElement} row
 * @param {number} seat
 * @param {{ events: MatchEvent[], resign: () => void }} options
 * @returns {(match: Match) => void}
 */
export function createSeatActions(row, seat, { events, resign }) {
  /** @type {Match} */
  let match;
  const confirmResigning = async () =>
    (await ask("Resign this match?", h("p", {}, "You take the last place that is still open."), {
      confirm: "Resign",
      danger: true,
    })) && resign();
  const resigning = button("Resign", confirmResigning, { class: "small danger" });
  const calling = button("Call the arbiter", () => callArbiter(match, events, seat), { class: "small" });
  fill(row, resigning, calling);
  return (now) => {
    match = now;
    row.hidden = seat < 0 || match.status === "open" || !match.start_version;
    resigning.hidden = !["running", "paused"].includes(match.status) || match.out.includes(seat);
    calling.disabled = match.disputes.some((dispute) => dispute.seat === seat);
  };
}

/** @param {HTMLElement} box @param {Match} match @param {MatchEvent[]} events */
export function drawNotices(box, match, events) {
  const sentences = notices(match, events);
  box.hidden = !sentences.length;
  fill(
    box,
    sentences.map((text) => h("p", { class: "notice warn" }, text)),
  );
}
