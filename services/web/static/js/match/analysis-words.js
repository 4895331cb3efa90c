// An analysis as people read it.
import { seatName } from "../words.js";

/** @param {number} chance */
const percent = (chance) => `${Math.round(100 * chance)}%`;

/**
 * For each seat, its chance in per cent at each step. A step that is no standing move changes nothing.
 * @param {Analysis} analysis
 * @param {{ last: number }[]} steps
 */
export function chancesBySeat({ start, moves }, steps) {
  const after = new Map(moves.map(({ version, chances }) => [version, chances]));
  let latest = start;
  const rows = steps.map(({ last }) => {
    latest = after.get(last) ?? latest;
    return latest;
  });
  return start.map((_, seat) => rows.map((row) => 100 * row[seat]));
}

/** @param {TurningPoint} point @param {MatchSummary} match */
export function turningPointText({ seat, kind, text, before, after, better, better_text: instead }, match) {
  const played = `${seatName(match, seat)}: ${text}.`;
  if (better) {
    const [gives, gave] = [percent(better.chance), percent(Math.max(0, better.chance - better.gain))];
    return `${played} Better: ${instead}. On a closer look, that gives about ${gives} instead of ${gave}.`;
  }
  const changes = after.map((chance, each) => Math.abs(chance - before[each]));
  const most = Math.max(...changes);
  // The mover's own chance is the one to tell, unless somebody else's changed far more.
  const who = kind === "choice" || changes[seat] > 0.7 * most ? seat : changes.indexOf(most);
  const whose = who === seat ? "Their" : `${seatName(match, who)}'s`;
  const way = after[who] > before[who] ? "rose" : "fell";
  return `${played} ${whose} chance ${way} from ${percent(before[who])} to ${percent(after[who])}.`;
}

/** @param {Analysis["accuracy"]} accuracy @param {boolean} hidden */
export function roughness(accuracy, hidden) {
  return [
    "These chances are rough, and suppose that everyone plays as well as a bot.",
    hidden && "They see every hand, but a choice is judged by what the player knew.",
    accuracy
      ? `In ${accuracy.matches} matches between bots their error (Brier score, where 0 is perfect) was ` +
        `${accuracy.brier.toFixed(2)}. A guess from the race alone had ${accuracy.brier_from_progress.toFixed(2)}.`
      : "How rough has not been measured for this game.",
  ]
    .filter(Boolean)
    .join(" ");
}
