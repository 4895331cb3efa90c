// "Play on from here": a new match from a move of an ended one, against bots, a friend or oneself.
import { ensurePlayer, get, post } from "../api.js";
import { h } from "../dom.js";
import { session } from "../page-data.js";
import { ask, leaveFor, toast } from "../ui.js";
import { seatName } from "../words.js";
import { startMatch } from "./joining.js";

/** @param {string} name @param {string} legend @param {(false | [string | number, string])[]} options @param {string | number} chosen */
const choices = (name, legend, options, chosen) =>
  h(
    "fieldset",
    {},
    h("legend", {}, legend),
    h(
      "div",
      { class: "choices" },
      options.map(
        (option) =>
          option &&
          h(
            "label",
            {},
            h("input", { type: "radio", name, value: option[0], checked: option[0] === chosen }),
            option[1],
          ),
      ),
    ),
  );

/**
 * Asks whom to play, and goes to the new match. With `first`, `seat` is the player's, and begins with that action.
 * @param {Match} match
 * @param {number} version
 * @param {{ seat?: number, shown?: Match, first?: { action: Action, text: string } }} how `shown` is the match at `version`.
 */
export async function playOn(match, version, { seat, shown, first }) {
  if (shown?.status === "finished" || shown?.status === "void")
    return toast("The match is over here. Go back to an earlier move.", "warn");
  const seats = match.names.flatMap((_, each) => (shown?.out.includes(each) ? [] : [each]));
  const own = match.players.indexOf(session.player?.id ?? "");
  const likeliest = seat ?? (seats.includes(own) ? own : (shown?.to_act[0] ?? seats[0]));
  const seating =
    !first &&
    choices(
      "seat",
      "Take the place of",
      seats.map((each) => [each, seatName(match, each)]),
      likeliest,
    );
  const level = choices(
    "level",
    "The bots play",
    [
      ["random", "At random"],
      ["greedy", "Greedily"],
      ["strong", "Strongly"],
    ],
    "strong",
  );
  const against = choices(
    "against",
    "Against",
    [["bots", "Bots"], !first && ["friend", "A friend"], !match.hidden && ["myself", "Myself"]],
    "bots",
  );
  against.addEventListener("change", ({ target }) => {
    const { value } = /** @type {HTMLInputElement} */ (target);
    level.hidden = value !== "bots";
    if (seating) seating.hidden = value === "myself";
  });

  /** @param {Match} made */
  async function started({ id }) {
    if (!first) return;
    const { version: expected } = await get(`/v1/matches/${id}`);
    await post(`/v1/matches/${id}/commands`, { action: first.action, expected_version: expected });
  }

  /** @param {Record<string, string>} fields */
  async function work({ against, level, seat: chosen }) {
    const terms = { from: { match: match.id, version, invite: match.invite }, private: match.private, listed: false };
    if (against !== "myself") {
      // Only the match's own page can sign, and the first action is sent from here.
      const friendly = { ...terms, takebacks: true, ...(first && { signed: false }) };
      return startMatch(friendly, against === "bots" && level, { seat: Number(chosen ?? likeliest), started });
    }
    await ensurePlayer();
    // Not the players' own names, which must not outlast their erasure in a stranger's match.
    const scoresheet = { names: match.names.map((_, each) => `Player ${each + 1}`), chance: "fair" };
    const made = await post("/v1/matches", { ...terms, scoresheet });
    await started(made);
    await leaveFor(`/matches/${made.id}`);
  }

  const note = first
    ? `You take the place of ${seatName(match, likeliest)}, and begin with: ${first.text}.`
    : "A new, unrated match starts from this position.";
  await ask(first ? "Play the better move" : "Play on from here", [h("p", {}, note), against, seating, level], {
    confirm: "Start the match",
    work,
  });
}
