// Whether the server can be reached, the banner that says so, and the waits between tries.
import { $ } from "./dom.js";

const GRACE_MS = 1200;
const failing = new Set();
/** @type {number | undefined} */
let bannerTimer;
/** @type {() => string | null} */
let warning = () => null;

/** For a page on which being offline has a price. @param {typeof warning} says */
export function warnWhenOffline(says) {
  warning = says;
}

/**
 * Each feed or request reports for itself. A failure shorter than GRACE_MS shows no banner.
 * @param {object} source
 * @param {boolean} reachable
 * @param {string} [why]
 */
export function report(source, reachable, why = undefined) {
  if (reachable) failing.delete(source);
  else failing.add(source);
  const text = why ?? warning() ?? "Offline. Reconnecting…";
  if (!reachable && $("#offline").textContent !== text) $("#offline").textContent = text;
  if (failing.size) {
    bannerTimer ??= setTimeout(() => {
      $("#offline").hidden = false;
    }, GRACE_MS);
  } else {
    clearTimeout(bannerTimer);
    bannerTimer = undefined;
    $("#offline").hidden = true;
  }
}

/**
 * Doubles with each failure, up to a limit. `jitter`, from 0 to 1, keeps browsers from all retrying at once.
 * @param {number} failures
 * @param {number} jitter
 */
export const retryDelayMs = (failures, jitter) => Math.min(4000, 250 * 2 ** failures) * (0.5 + jitter / 2);

/**
 * Waits longer after each failure. It ends early when the network comes back or the tab becomes visible.
 * @param {number} failures
 * @param {number} [atLeastMs]
 * @returns {Promise<void>}
 */
export function backOff(failures, atLeastMs = 0) {
  const ms = Math.max(atLeastMs, retryDelayMs(failures, Math.random()));
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const wake = () => {
      waiting.abort();
      resolve();
    };
    setTimeout(wake, ms);
    addEventListener("online", wake, { signal: waiting.signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal: waiting.signal });
  });
}
