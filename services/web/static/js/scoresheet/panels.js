// What a scorer can do besides entering moves: show the game to others, take a player out, give up, erase the names.
import { call, post } from "../api.js";
import { fill, h } from "../dom.js";
import { isOver } from "../match/ending.js";
import { withQuery } from "../query.js";
import { remember } from "../remembered.js";
import { ask, button, copyable, qrCode } from "../ui.js";
import { seatName } from "../words.js";

/** @param {Match} match */
async function share({ id, invite }) {
  const code = await qrCode(withQuery(`/matches/${id}`, { invite }), "The QR code of this game");
  const body = h("div", { class: "stack invitation" }, code, copyable(code.dataset.url ?? ""));
  await ask("Let others watch", body, { confirm: "Done", cancel: false });
}

/** @param {Match} match @param {(seat: number) => void} resign */
async function takeOut(match, resign) {
  const playing = match.names.flatMap((_, seat) => (match.out.includes(seat) ? [] : [seat]));
  const choices = playing.map((value) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: "seat", value, required: true }),
      seatName(match, value),
    ),
  );
  const hint = h("p", { class: "hint" }, "They take the last place that is still open. Undo brings them back.");
  const chosen = await ask("Who resigns?", [choices, hint], { confirm: "Resign", danger: true });
  if (chosen) resign(Number(chosen.seat));
}

/** @param {Match} match */
const callOff = ({ id }) =>
  ask("Call this game off?", h("p", {}, "It ends with no result, and that cannot be undone. Its replay stays."), {
    confirm: "Call it off",
    danger: true,
    work: () => post(`/v1/matches/${id}/call-off`),
  });

/** @param {Match} match */
const eraseNames = ({ id }) =>
  ask("Erase the names?", h("p", {}, "They go from this game, its replay and its record, for good. The moves stay."), {
    confirm: "Erase",
    danger: true,
    async work() {
      await call("DELETE", `/v1/matches/${id}/names`);
      remember("set-up", null);
      location.reload();
    },
  });

/**
 * @param {HTMLElement} row
 * @param {(seat: number) => void} resign
 * @returns {(match: Match) => void}
 */
export function createScorerActions(row, resign) {
  /** @type {Match} */
  let match;
  const resigning = button("Somebody resigns", () => takeOut(match, resign), { class: "small" });
  const callingOff = button("Call it off", () => callOff(match), { class: "small danger" });
  const erasing = button("Erase the names", () => eraseNames(match), { class: "small danger" });
  fill(
    row,
    button("Let others watch", () => share(match), { class: "small" }),
    resigning,
    callingOff,
    erasing,
  );
  return (now) => {
    match = now;
    resigning.hidden = match.status !== "running";
    callingOff.hidden = isOver(match);
    erasing.hidden = Boolean(match.table);
  };
}

/**
 * @param {HTMLElement} panel
 * @param {Match} match
 * @returns {(match: Match) => void}
 */
export function createScorerEnding(panel, { id, game, table, scoresheet }) {
  const reported = h("p", { class: "notice" }, "This goes in as the table's report. It counts once it is confirmed.");
  const again = withQuery("/set-up", { game, play: scoresheet?.chance });
  const [href, label] = table
    ? [`/tournaments/${table.tournament_id}`, "Back to the tournament"]
    : [again, "Another game"];
  fill(
    panel,
    reported,
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary grow", href }, label),
      h("a", { class: "button grow", href: `/matches/${id}/replay` }, "Watch the replay"),
    ),
  );
  return (match) => {
    panel.hidden = !isOver(match);
    reported.hidden = !table || !match.result;
  };
}
