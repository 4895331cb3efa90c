// Rewords the API's refusals for a person, who knows a form's labels and not the API's fields and types.

/** @type {Record<string, string>} */
const LABELS = {
  advance: "Winners at a table",
  apart: "Keep apart",
  as_of: "As of",
  bank_seconds: "Minutes in reserve",
  break_seconds: "Minutes of break",
  best: "Evenings that count",
  best_of: "Best of",
  bye_points: "A bye",
  cut: "How many go on",
  description: "Description",
  dispute_pause_seconds: "A dispute pauses for",
  draw_points: "A draw",
  fixed_table: "Stays at table",
  forfeit_points: "A forfeit",
  game: "Game",
  games: "Games",
  groups: "Groups",
  increment_seconds: "Seconds added a move",
  join_seconds: "Minutes to sit down",
  low_score_wins: "The lowest score wins",
  max_entrants: "Most entrants",
  max_rounds: "Most rounds of turns",
  max_timeouts: "Timeouts to forfeit",
  min_table_size: "Smallest table",
  missed_points: "A missed round",
  move_seconds: "Seconds for a move",
  place_points: "Points, from first place down",
  play: "Where is it played?",
  points: "Points",
  round_seconds: "Minutes for a round",
  rounds: "Rounds",
  scores: "Scores",
  seconds: "Seconds",
  seconds_left: "Minutes left",
  seed: "Seed",
  spectator_delay_seconds: "Spectators' delay",
  starts_at: "Starts at",
  third_place: "A match for third place",
  table_size: "Players at a table",
  text: "The message",
  url: "Address",
};
/** @type {Record<string, string>} */
const BOUNDS = { "<=": "at most", ">=": "at least", "<": "less than", ">": "more than" };
const OUT_OF_BOUNDS = /`([^`]+)`: Expected `(\w+)` (?:of length )?([<>]=?) (-?\d+(?:\.\d*[1-9])?)(?:\.0+)?/g;

/**
 * Other words in backticks stay, since they may be somebody's name or a field of a board file.
 * @param {string} detail
 */
export function inPlainWords(detail) {
  return detail
    .replace(OUT_OF_BOUNDS, (_, path, type, bound, limit) => {
      const unit = type === "str" ? " characters long" : path.includes("seconds") ? " seconds" : "";
      return `\`${path}\` must be ${BOUNDS[bound]} ${limit}${unit}`;
    })
    .replace(/`(?:[\w[\].]+\.)?(\w+)`/g, (whole, field) =>
      Object.hasOwn(LABELS, field) ? `“${LABELS[field]}”` : whole,
    )
    .replaceAll("a `reason`", "a reason");
}

/**
 * A refusal as a person is told of it. Those about tokens and the server's faults are written for programs.
 * @param {{ status: number, message: string }} problem
 */
export function forPeople({ status, message }) {
  if (status === 401) return "You are signed out. Reload this page, and sign in again.";
  if (status === 403 && message.includes("X-CSRF-Token"))
    return "You signed in or out in another tab. Reload this page to go on.";
  return status === 500 ? "Something went wrong on the server. Try again." : inPlainWords(message);
}
