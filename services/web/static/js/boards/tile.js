// A thumbnail of a match that links to it, for a wall of tables or the front page.
import { fill, h } from "../dom.js";
import { gameName, session } from "../page-data.js";
import { ordinal, seatName, statusText } from "../words.js";
import { mountBoard } from "./index.js";

/** @type {Partial<Record<MatchStatus, string>>} */
const BADGE_KINDS = { running: "good", paused: "warn", void: "bad" };

/**
 * `names` are shown for the seats that are still empty.
 * @param {Match} match
 * @param {{ title?: string, options?: Fields, names?: (string | null)[] }} [options]
 */
export async function matchTile(match, { title = gameName(match.game), options, names = [] } = {}) {
  const [state, surface, seats] = [h("span"), h("div"), h("ul")];
  const element = h(
    "a",
    { class: "card tile", href: `/matches/${match.id}` },
    h("div", { class: "row spread" }, h("strong", {}, title), state),
    surface,
    seats,
  );
  const board = await mountBoard(surface, match, { small: true, options });
  let drawn = match.hash;

  /** @param {Match} now */
  function show(now) {
    if (drawn !== now.hash) board.show(now);
    drawn = now.hash;
    const mine = now.to_act.some((seat) => now.players[seat] === session.player?.id);
    const live = now.spectator_delay_seconds ? "Delayed" : "Live";
    /** @type {Partial<Record<MatchStatus, string>>} */
    const words = { open: "Waiting", running: live, finished: "Finished" };
    const word = mine ? "Your turn" : (words[now.status] ?? statusText(now));
    fill(state, h("span", { class: `badge ${mine ? "attention" : (BADGE_KINDS[now.status] ?? "")}` }, word));
    fill(
      seats,
      Array.from({ length: now.seats }, (_, seat) =>
        h(
          "li",
          { class: now.to_act.includes(seat) && "acting" },
          board.mark(seat),
          h("bdi", {}, now.players[seat] || now.scoresheet ? seatName(now, seat) : (names[seat] ?? "Empty seat")),
          h(
            "span",
            { class: "number" },
            now.result ? ordinal(now.result.places[seat]) : now.start_version > 0 && now.progress[seat],
          ),
        ),
      ),
    );
  }

  show(match);
  return { element, show };
}
