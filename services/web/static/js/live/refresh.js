// Keeps a server-rendered page current, by fetching it again.
import { backOff } from "../connection.js";
import { $, find } from "../dom.js";
import { sleep } from "../sleep.js";
import { localiseTimes } from "../times.js";
import { morph } from "./morph.js";

const TIMEOUT_MS = 15_000;
const MIN_INTERVAL_MS = 700;

let skew = 0;
function measureSkew() {
  skew = Number(find("[data-now]")?.dataset.now ?? Date.now()) - Date.now();
}
measureSkew();

/** The server's time in ms. A hall's laptop or phone may be minutes out. */
export const serverNow = () => Date.now() + skew;

/**
 * The browser parses the answer itself, so no script here ever holds markup as a string.
 * @returns {Promise<XMLHttpRequest>}
 */
const fetchPage = () =>
  new Promise((resolve) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "document", timeout: TIMEOUT_MS });
    request.open("GET", location.href);
    request.setRequestHeader("Accept", "text/html");
    request.onloadend = () => resolve(request);
    request.send();
  });

async function redraw() {
  for (let failures = 0; ; failures++) {
    const { status, response } = await fetchPage();
    if (status === 0 || status === 429 || status >= 500 || !response) {
      await backOff(failures + 1);
      continue;
    }
    const focused = document.activeElement;
    localiseTimes(response);
    morph($("main"), $("main", response));
    document.title = response.title;
    measureSkew();
    if (focused && focused !== document.body && !focused.isConnected && document.activeElement === document.body) {
      (document.getElementById(focused.id) ?? find("[data-fallback-focus]"))?.focus({ preventScroll: true });
    }
    document.dispatchEvent(new Event("refreshed"));
    return;
  }
}

let running = Promise.resolve();
/** @type {Promise<void> | null} */
let queued = null;

/** Resolves once the page shows everything that had happened when it was called. */
export function refresh() {
  if (queued) return queued;
  running = running
    .then(() => {
      queued = null;
      return redraw();
    })
    .catch(reportError);
  queued = running;
  return queued;
}

let looping = false;
let wanted = false;

/** A throttled refresh, for other people's changes: a burst of calls fetches the page once now, and once after a pause. */
export async function refreshSoon() {
  wanted = true;
  if (looping) return;
  looping = true;
  while (wanted) {
    wanted = false;
    await refresh();
    await sleep(MIN_INTERVAL_MS);
  }
  looping = false;
}

/**
 * Runs `work` now, and after each refresh.
 * @param {() => void} work
 */
export function onEachRefresh(work) {
  document.addEventListener("refreshed", work);
  work();
}
