// The list of a match's seats.
import { fill, h } from "../dom.js";
import { session } from "../page-data.js";
import { count, ordinal, seatName } from "../words.js";

/** What makes a seat of a signed match less sure than the others. @param {Match} match @param {number} seat */
function weaknessOf({ players, bots, signing, chain_due: chainDue, out, result }, seat) {
  const own = signing?.[seat];
  if (!own || !players[seat] || (bots[seat] ?? "external") !== "external") return null;
  if (!own.vouched) return "New device";
  if (!own.key) return "Unsigned";
  return own.chained || chainDue.includes(seat) || out.includes(seat) || result ? null : "No dice share";
}

/**
 * @param {HTMLElement} list
 * @param {Match} match
 * @param {Board} board
 * @param {{ clocks?: boolean, links?: boolean, you?: number | null }} [options] `you` is a seat, by default the viewer's.
 */
export function drawPlayers(list, match, board, { clocks = true, links = true, you = null } = {}) {
  /** @param {string} text @param {string} [kind] */
  const badge = (text, kind = "") => h("span", { class: `badge ${kind}` }, text);
  fill(
    list,
    Array.from({ length: match.seats }, (_, seat) => {
      const id = match.players[seat];
      const acting = match.to_act.includes(seat);
      const timeouts = match.clock?.seats[seat].timeouts ?? 0;
      const weakness = weaknessOf(match, seat);
      const name = h("bdi", {}, seatName(match, seat));
      return h(
        "li",
        { class: acting && "acting", "aria-current": acting && "true" },
        board.mark(seat),
        h(
          "div",
          { class: "who" },
          !id && !match.scoresheet
            ? h("span", { class: "muted" }, "Empty seat")
            : id && links
              ? h("a", { href: `/players/${id}` }, name)
              : name,
          id && links && (you === null ? id === session.player?.id : you === seat) && badge("You", "attention you"),
          match.bots[seat] && badge("Bot", "bot"),
          weakness && badge(weakness, "warn"),
          match.out.includes(seat) && badge("Left", "bad"),
          timeouts > 0 && badge(count(timeouts, "timeout"), "warn"),
        ),
        h("div", { class: "holdings" }, match.start_version > 0 && board.holdings(seat)),
        match.result
          ? h(
              "span",
              { class: `place ${match.result.places[seat] === 1 ? "won" : ""}` },
              ordinal(match.result.places[seat]),
            )
          : clocks && match.clock && h("span", { class: "clock", "data-clock": seat }),
      );
    }),
  );
}
