import { $$ } from "./dom.js";
import { dateTime } from "./words.js";

/**
 * Rewrites each <time> in the reader's own time zone and language.
 * @param {ParentNode} within
 */
export function localiseTimes(within) {
  for (const time of $$("time[datetime]", within)) {
    const day = "day" in time.dataset && new Date(time.dateTime).toLocaleDateString(undefined, { dateStyle: "medium" });
    time.textContent = day || dateTime(time.dateTime);
  }
}
