// The arithmetic of a match's clocks. `now` is the server's time in ms, less any spectator delay.

const ABSENCE_WARNING_SECONDS = 300;

/**
 * The seconds on a seat's clock, or null if the match has no clock.
 * @param {Match} match
 * @param {number} seat
 * @param {number} now
 */
export function secondsLeft(match, seat, now) {
  if (!match.clock) return null;
  const { left_seconds: left, running } = match.clock.seats[seat];
  return Math.max(0, running ? left - Math.max(0, (now - Date.parse(match.at)) / 1000) : left);
}

/**
 * The seconds to show a viewer for whom the match waits, or null: their own clock, the time to sit down at a
 * tournament's table, or the last minutes before staying away would forfeit.
 * @param {Match} match
 * @param {number} seat
 * @param {number} now
 */
export function countdown(match, seat, now) {
  const mustAct = match.to_act.includes(seat);
  if (mustAct && match.clock) return secondsLeft(match, seat, now);
  if (!match.deadline || !(mustAct || (match.status === "open" && match.table))) return null;
  const left = (Date.parse(match.deadline) - now) / 1000;
  return match.table || left < ABSENCE_WARNING_SECONDS ? left : null;
}
