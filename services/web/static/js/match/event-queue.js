// Plays a match's events in order, each once, and faster or not at all when the page falls behind.
import { isPlay } from "./events.js";

const MAX_BACKLOG = 120;
const RECENT_EVENTS = 80;
const MAX_LAG_MS = 5000;
const USUAL_EVENT_MS = 450;
const FASTEST_PACE = 0.08;

/**
 * @typedef {object} MatchDisplay
 * @property {(match: Match) => void} arrived Runs as soon as the server has sent a newer match.
 * @property {(event: MatchEvent) => void} log Runs for every event, in its turn.
 * @property {(event: MatchEvent, pace: number) => Promise<void>} animate
 * @property {(match: Match) => void} show Runs when the events up to this match have been played.
 * @property {() => number | null} [showWithinMs] How soon the match that has just arrived must be shown.
 */

/**
 * The share of its usual duration that each event may take, for all of them to end when they are due.
 * @param {{ due: number }[]} backlog
 * @param {number} now
 */
export const paceFor = (backlog, now) =>
  Math.min(1, ...backlog.map(({ due }, ahead) => (due - now) / ((ahead + 1) * USUAL_EVENT_MS)));

/**
 * @param {number} version The version that the page shows at first.
 * @param {MatchEvent[]} recent Kept up to date with the latest events that were played.
 * @param {MatchDisplay} display
 * @param {() => boolean} motionIsOff
 */
export function createEventQueue(version, recent, display, motionIsOff) {
  /** @type {{ event: MatchEvent, due: number }[]} */
  const queue = [];
  let received = version;
  let shown = version;
  let playing = false;
  let skipping = false;
  let endAnimation = () => {};

  function skip() {
    skipping = playing;
    endAnimation();
  }

  /** @param {MatchEvent} event @param {number} pace @returns {Promise<void>} */
  const animate = (event, pace) =>
    new Promise((resolve, reject) => {
      endAnimation = resolve;
      display.animate(event, pace).then(resolve, reject);
    });

  async function drain() {
    if (playing) return;
    playing = true;
    try {
      for (let next = queue.shift(); next; next = queue.shift()) {
        const { event } = next;
        recent.push(event);
        recent.splice(0, recent.length - RECENT_EVENTS);
        display.log(event);
        skipping ||= queue.length > MAX_BACKLOG;
        const pace = isPlay(event) && !skipping && !motionIsOff() ? paceFor([next, ...queue], performance.now()) : 0;
        if (pace >= FASTEST_PACE) await animate(event, pace);
        if (event.match) {
          skipping &&= queue.some((later) => later.event.match);
          if (skipping) continue;
          shown = event.version;
          display.show(event.match);
        }
      }
    } finally {
      playing = false;
    }
  }

  /**
   * The feed and a command's answer bring the same events, and whichever is second is dropped here.
   * @param {MatchEvent} event
   */
  function receive(event) {
    if (event.version !== received + 1) return;
    received = event.version;
    if (event.match) display.arrived(event.match);
    const withinMs = event.match && display.showWithinMs?.();
    queue.push({ event, due: performance.now() + (withinMs ?? MAX_LAG_MS) });
    if (withinMs != null) setTimeout(() => shown < event.version && skip(), withinMs);
    queueMicrotask(drain);
  }

  /** @param {Accepted} answer */
  function receiveAnswer({ events, match }) {
    for (const event of events) receive(event.last ? { ...event, match } : event);
  }

  return { receive, receiveAnswer, skip, lastReceived: () => received };
}
