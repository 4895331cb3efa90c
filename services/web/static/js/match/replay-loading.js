// Loads the rest of a replay, outwards from whichever move is shown, and follows its match from there.
import { get } from "../api.js";
import { follow } from "../feed.js";
import { withQuery } from "../query.js";
import { drawFacts } from "./facts.js";

const EVENTS_AT_ONCE = 400;

/**
 * @param {Match} match
 * @param {number | null} seat The seat through whose eyes an ended match with hidden hands is shown.
 * @param {ReturnType<typeof import("./timeline.js").createTimeline>} timeline
 * @param {Awaited<ReturnType<typeof import("./replayer.js").replay>>} replayer
 */
export function keepLoaded({ id, invite }, seat, timeline, replayer) {
  let loading = false;

  async function loadMissing() {
    if (loading) return;
    loading = true;
    try {
      for (;;) {
        const cursor = timeline.nextToLoad(replayer.current(), EVENTS_AT_ONCE);
        if (cursor === null) return;
        const { events } = await get(
          withQuery(`/v1/matches/${id}/replay`, { limit: EVENTS_AT_ONCE, invite, seat, cursor }),
        );
        if (!events.length) return;
        timeline.add(events);
        replayer.update();
      }
    } finally {
      loading = false;
    }
  }

  /** @type {MatchEvent[]} */
  const arrived = [];
  // A feed has only the viewer's own view.
  if (seat !== null) return loadMissing();
  follow(withQuery(`/v1/matches/${id}/feed`, { after: timeline.steps.at(-1)?.last, include: "match", invite }), {
    /** @param {MatchEvent} event */
    onEvent(event) {
      arrived.push(event);
      if (!event.match) return;
      drawFacts(event.match);
      timeline.extend(arrived.splice(0));
      replayer.update();
      loadMissing();
    },
  });
  loadMissing();
}
