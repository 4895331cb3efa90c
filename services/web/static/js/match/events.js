// What the pages work out from a match's events.
import { seatName } from "../words.js";

const NOT_PLAY = /^(match|seat|seed|clock|dispute|ruling)-/;
const SURVIVES_A_REWIND = /^(dispute-|ruling-|seed-|match-rewound|seat-(ready|key|chain|code|takeback))/;
const NOT_FOR_A_CAPTION = /^(turn-(started|ended)|shop-opened|question-asked|seed-)/;

/**
 * Whether it is one of the game's own events.
 * @param {MatchEvent} event
 */
export const isPlay = (event) => !NOT_PLAY.test(event.type);

/**
 * The event for a caption: the last that says what happened, rather than whose turn it is now.
 * @param {MatchEvent[]} events
 */
export const captionEvent = (events) =>
  events.findLast(({ type }) => !NOT_FOR_A_CAPTION.test(type)) ?? events[events.length - 1];

/** @param {MatchEvent} earlier @param {MatchEvent} later */
export const isVoidedBy = (earlier, later) =>
  later.type === "match-rewound" &&
  earlier.version > Number(later.data.to_version) &&
  !SURVIVES_A_REWIND.test(earlier.type);

/**
 * Sentences for open disputes, and for the last ruling until somebody has moved since.
 * @param {Match} match
 * @param {MatchEvent[]} events
 */
export function notices(match, events) {
  const meanwhile = match.status === "running" ? " Play goes on meanwhile." : "";
  const sentences = match.disputes.map(
    ({ seat, move }) =>
      `${seatName(match, seat)} has called the arbiter${move ? ` about move ${move}` : ""}.${meanwhile}`,
  );
  const ruling = events.findLast((event) => event.type === "ruling-made");
  const since = ruling ? events.filter((event) => event.version > ruling.version) : [];
  if (ruling && !since.some((event) => event.command?.action)) {
    const rewound = since.find((event) => event.type === "match-rewound");
    sentences.push([ruling.text, ruling.reason && `“${ruling.reason}”`, rewound?.text].filter(Boolean).join(" "));
  }
  return sentences;
}
