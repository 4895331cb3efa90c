// Connects a match's feed to the queue that plays its events.
import { motionIsOff } from "../boards/motion.js";
import { follow } from "../feed.js";
import { withQuery } from "../query.js";
import { forPeople } from "../refusals.js";
import { toast } from "../ui.js";
import { createEventQueue } from "./event-queue.js";

/**
 * @typedef {object} FeedOptions
 * @property {() => boolean} whileHidden
 * @property {(event: MatchEvent) => void} [received]
 * @property {import("../feed.js").NamedListeners} [talk] With these, the feed carries table talk too.
 */

/**
 * @param {Match} match
 * @param {MatchEvent[]} recent
 * @param {import("./event-queue.js").MatchDisplay & FeedOptions} display
 */
export function createPlayback({ id, invite, version }, recent, display) {
  const queue = createEventQueue(version, recent, display, motionIsOff);
  const query = { include: "match", talk: display.talk && true, invite };
  follow(() => withQuery(`/v1/matches/${id}/feed`, { after: queue.lastReceived(), ...query }), {
    named: display.talk,
    /** @param {MatchEvent} event */
    onEvent(event) {
      display.received?.(event);
      queue.receive(event);
    },
    whileHidden: display.whileHidden,
    // The server has fewer events than this page only if it was restored from a backup.
    onRefused: (problem) => (problem.slug === "stale-version" ? location.reload() : toast(forPeople(problem), "bad")),
  });
  return queue;
}
