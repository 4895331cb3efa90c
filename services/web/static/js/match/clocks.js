// Counts a match's clocks down by the server's time, since a phone's own may be minutes out.
import { $$ } from "../dom.js";
import { pageData } from "../page-data.js";
import { clockTime } from "../words.js";
import { secondsLeft } from "./time-left.js";

const LOW_SECONDS = 10;
const data = pageData("match");
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const serverAheadMs = data.now - (Date.now() - performance.now() + (navigation?.responseStart ?? 0));

/** The server's time in ms as this viewer sees the match, which may be delayed. */
export const viewerNow = () => Date.now() + serverAheadMs - data.delayMs;

/** @param {HTMLElement} element @param {number | null} seconds @param {boolean} running */
export function showTime(element, seconds, running) {
  const text = seconds === null ? "" : clockTime(seconds);
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("running", running);
  element.classList.toggle("low", running && seconds !== null && seconds <= LOW_SECONDS);
}

/**
 * Keeps each `[data-clock]` showing its seat's time in the newest match. Returns a function that updates them now.
 * @param {() => Match} newest
 * @param {() => void} [onTick]
 */
export function runClocks(newest, onTick) {
  const tick = () => {
    const match = newest();
    for (const element of $$("[data-clock]")) {
      const seat = Number(element.dataset.clock);
      showTime(element, secondsLeft(match, seat, viewerNow()), Boolean(match.clock?.seats[seat].running));
    }
    onTick?.();
  };
  setInterval(tick, 200);
  return tick;
}
