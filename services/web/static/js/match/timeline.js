// A match as the steps of a replay. Every step is known from the start, and its events may come later.
import { isVoidedBy } from "./events.js";

const LEAD_IN = 60;

/**
 * One command, or all that came before play. `move` is its own number if it is a move, and else the last move's.
 * @typedef {{ first: number, last: number, move: number, isMove: boolean }} Step
 */

/**
 * A letter for each event: `m` begins a move, `c` begins another command, and `.` goes on.
 * @param {MatchEvent[]} events
 */
export const outlineOf = (events) => events.map(({ by, move }) => (!by ? "." : move ? "m" : "c")).join("");

/** @param {string} outline @param {number} start The version at which play started, or 0. */
function stepsOf(outline, start) {
  /** @type {Step[]} */
  const steps = [{ first: 1, last: start || outline.length, move: 0, isMove: false }];
  for (let version = steps[0].last + 1; version <= outline.length; version++) {
    const [letter, latest] = [outline[version - 1], steps[steps.length - 1]];
    const isMove = letter === "m";
    if (letter === ".") latest.last = version;
    else steps.push({ first: version, last: version, move: latest.move + Number(isMove), isMove });
  }
  return steps;
}

/** @param {string} outline @param {number} start The version at which play started, or 0. */
export function createTimeline(outline, start) {
  /** @type {MatchEvent[]} By version, with holes. */
  const known = [];
  /** @param {number} version */
  const isMissing = (version) => !known[version] || (known[version].last && !known[version].match);

  const timeline = {
    steps: stepsOf(outline, start),

    /** @param {MatchEvent[]} events */
    add(events) {
      for (const event of events)
        known[event.version] = { ...event, voided: event.voided || known[event.version]?.voided };
    },

    /**
     * Takes the events that have happened since. The last must have its match.
     * @param {MatchEvent[]} events
     */
    extend(events) {
      for (const event of events) {
        for (const earlier of event.type === "match-rewound" ? known : [])
          if (earlier && isVoidedBy(earlier, event)) earlier.voided = true;
        timeline.add([event]);
      }
      outline += outlineOf(events);
      timeline.steps = stepsOf(outline, events.at(-1)?.match?.start_version ?? start);
    },

    /**
     * A step's events and the match that it left, or null while some are missing.
     * @param {number} index
     */
    contents(index) {
      const { first, last } = timeline.steps[index];
      const [events, match] = [known.slice(first, last + 1).filter(Boolean), known[last]?.match];
      return match && events.length > last - first ? { events, match, voided: events.some((e) => e.voided) } : null;
    },

    /**
     * The events that led to a step's position, as far as they are known.
     * @param {number} index
     */
    recent(index) {
      const { last } = timeline.steps[index];
      return known.slice(Math.max(0, last - LEAD_IN), last + 1).filter(Boolean);
    },

    /**
     * The version after which to ask for `count` events, so as to get those missing nearest to a step. Null if none are.
     * @param {number} index
     * @param {number} count
     */
    nextToLoad(index, count) {
      const here = timeline.steps[index].last;
      if (isMissing(here)) return Math.max(0, here - Math.ceil(count / 2));
      for (let away = 1; away < outline.length; away++) {
        if (here + away <= outline.length && isMissing(here + away)) return here + away - 1;
        if (here - away > 0 && isMissing(here - away)) return Math.max(0, here - away - count);
      }
      return null;
    },
  };
  return timeline;
}
