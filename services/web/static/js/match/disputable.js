// The moves that a player is offered when they call the arbiter.

const OFFERED = 25;
/** The version that stands for the whole match in a dispute. */
export const WHOLE_MATCH = 1;

/**
 * The seat's own timeouts, and the latest other moves, each by its first event and newest first.
 * If the seat has timed out since it last moved, `likely` is the first of those timeouts, and it heads the list:
 * a rewind to before it takes them all back.
 * @param {Match} match
 * @param {MatchEvent[]} events
 * @param {number} seat
 */
export function disputable(match, events, seat) {
  const moves = events.filter((event) => event.move && event.by && !event.voided).reverse();
  const own = moves.filter((event) => event.type === "clock-expired" && event.data.seat === seat);
  const lastActed = moves.find((event) => event.by === match.players[seat])?.version ?? 0;
  const likely = own.findLast((event) => event.version > lastActed);
  return {
    likely,
    timeouts: likely ? [likely, ...own.filter((event) => event !== likely)] : own,
    others: moves.filter((event) => !own.includes(event)).slice(0, OFFERED),
  };
}
