import { $ } from "../dom.js";
import { poll } from "../feed.js";
import { listMatches, matchList, showLiveMatches } from "../lobby.js";

showLiveMatches($("#live"), 12, matchList($("#more"), { action: "Watch" }));

const drawFinished = matchList($("#finished"), { action: "Replay", suffix: "/replay" });
poll(async () => drawFinished(await listMatches("finished", 10)), 3000);
