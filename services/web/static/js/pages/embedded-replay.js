import { keepLoaded } from "../match/replay-loading.js";
import { replay } from "../match/replayer.js";
import { createTimeline } from "../match/timeline.js";
import { pageData } from "../page-data.js";

const { match, options, outline, events } = pageData("replay");
const timeline = createTimeline(outline, match.start_version);
timeline.add(events);
keepLoaded(match, null, timeline, await replay(timeline, options, { at: events.at(-1)?.version, links: false }));
