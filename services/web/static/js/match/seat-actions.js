// The buttons to resign, call the arbiter and call a match of bots off, and the notices about disputes and rulings.
import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { session } from "../page-data.js";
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
  const callingOff = button("Call it off", () => post(`/v1/matches/${match.id}/call-off`), {
    class: "small danger",
  });
  fill(row, resigning, calling, callingOff);
  return (now) => {
    match = now;
    const underWay = ["running", "paused"].includes(match.status);
    const botsOnly = match.bots.every((bot) => bot && bot !== "external");
    callingOff.hidden = !(underWay && botsOnly && !match.table && match.created_by === session.player?.id);
    row.hidden = (seat < 0 && callingOff.hidden) || match.status === "open" || !match.start_version;
    resigning.hidden = seat < 0 || !underWay || match.out.includes(seat);
    calling.hidden = seat < 0;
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
