// Follows server-sent events through dropped connections, restarts and sleep.
// It reads them with fetch, because EventSource hides the heartbeats that show a connection is still alive.
import { backOff, report } from "./connection.js";
import { credentials } from "./embedded.js";
import { shareConnections } from "./hidden-tabs.js";
import { Problem, problemIn } from "./problem.js";
import { readMessages } from "./server-sent-events.js";
import { sleep } from "./sleep.js";

const SILENCE_MS = 35_000;
const POLL_DURATION_MS = 300;
const POLL_INTERVAL_MS = 4000;

/** @typedef {Record<string, (data: never) => unknown>} NamedListeners */

const visible = () => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

/**
 * Calls onEvent for each event, and resumes by Last-Event-ID. Returns a function that stops it.
 * A hidden tab closes its connection unless whileHidden(). If too many hidden tabs want one, those that were
 * hidden first poll instead: they connect briefly, every few seconds.
 * @template Data
 * @param {string | (() => string)} url
 * @param {object} listeners
 * @param {(data: Data) => unknown} listeners.onEvent
 * @param {NamedListeners} [listeners.named] These take the events of their names, in place of onEvent.
 * @param {() => void} [listeners.onOpen] Runs at each connection.
 * @param {(problem: Problem) => void} [listeners.onRefused] Runs if the server refuses, which ends the feed.
 * @param {() => boolean} [listeners.whileHidden]
 * @param {boolean} [listeners.quiet] The page does not depend on it, so a failure shows no banner.
 */
export function follow(url, { onEvent, named, onOpen, onRefused, whileHidden = () => false, quiet = false }) {
  const following = new AbortController();
  const { signal } = following;
  let connection = new AbortController();
  let lastId = "";
  let receivedAt = Date.now();
  const disconnect = () => connection.abort();
  const shared = shareConnections(() => document.hidden && disconnect());
  const mustPoll = () => document.hidden && !shared.held();
  const claimIfHidden = () => document.hidden && whileHidden() && shared.claim();

  function resetWatchdog() {
    receivedAt = Date.now();
  }

  async function listen() {
    connection = new AbortController();
    resetWatchdog();
    const headers = lastId ? { "Last-Event-ID": lastId } : undefined;
    const response = await fetch(typeof url === "function" ? url() : url, {
      headers,
      signal: connection.signal,
      cache: "no-store",
      credentials: credentials(),
    });
    if (response.status >= 400 && response.status < 429) {
      following.abort();
      return onRefused?.(await problemIn(response));
    }
    if (!response.ok || !response.body) throw await problemIn(response);
    report(following, true);
    onOpen?.();
    if (mustPoll()) setTimeout(() => mustPoll() && disconnect(), POLL_DURATION_MS);
    for await (const message of readMessages(response.body, resetWatchdog)) {
      lastId = message.id ?? lastId;
      try {
        (named?.[message.event ?? ""] ?? onEvent)(/** @type {never} */ (JSON.parse(message.data)));
      } catch (error) {
        reportError(error); // A fault of the page must not be taken for a dropped connection.
      }
    }
  }

  async function run() {
    for (let failures = 0; !signal.aborted; ) {
      if (document.hidden && !whileHidden()) {
        report(following, true);
        await visible();
        continue;
      }
      const began = Date.now();
      await listen().catch(() => {});
      report(following, quiet || signal.aborted || mustPoll());
      if (mustPoll()) {
        await backOff(0, POLL_INTERVAL_MS);
        continue;
      }
      failures = Date.now() - began > 5000 ? 0 : failures + 1;
      await (connection.signal.aborted && failures < 2 ? sleep(50) : backOff(failures));
    }
    report(following, true);
  }

  // A phone that slept may have a connection that looks open and is dead, so waking always reconnects.
  document.addEventListener("visibilitychange", () => (!document.hidden || !whileHidden()) && disconnect(), { signal });
  document.addEventListener("visibilitychange", claimIfHidden, { signal });
  addEventListener("offline", disconnect, { signal });
  const watchdog = setInterval(() => Date.now() - receivedAt > SILENCE_MS && disconnect(), 2000);
  signal.addEventListener("abort", () => clearInterval(watchdog));
  claimIfHidden();
  run();
  return () => {
    following.abort();
    disconnect();
  };
}

/**
 * Runs `refresh` now and then every `ms`, while the tab is visible. For pages that need no connection.
 * @param {() => unknown} refresh
 * @param {number} ms
 */
export async function poll(refresh, ms) {
  for (;;) {
    if (document.hidden) await visible();
    await Promise.resolve(refresh()).catch((error) => error instanceof Problem || reportError(error));
    await sleep(ms);
  }
}
