// A match on a transparent page, for a streaming program to lay over its picture.
import { mountBoard } from "../boards/index.js";
import { $, fill } from "../dom.js";
import { runClocks } from "../match/clocks.js";
import { captionEvent } from "../match/events.js";
import { drawFacts } from "../match/facts.js";
import { createPlayback } from "../match/playback.js";
import { drawPlayers } from "../match/players.js";
import { pageData } from "../page-data.js";
import { statusText } from "../words.js";

const data = pageData("match");
let newest = data.match;
const board = await mountBoard($("#board"), newest, { options: data.options });
const tick = runClocks(() => newest);

/** @param {Match} match */
function show(match) {
  board.show(match, { events: data.events });
  drawPlayers($("#players"), match, board, { links: false });
  fill($("#headline"), statusText(match));
  drawFacts(match);
  tick();
  showCaption(captionEvent(data.events));
}

/** @param {MatchEvent} event */
function showCaption(event) {
  // With no reason: a player must not be able to put their own words on somebody's stream.
  fill($("#caption"), event.text);
}

createPlayback(newest, data.events, {
  arrived(match) {
    newest = match;
  },
  animate: board.animate,
  whileHidden: () => true,
  log: showCaption,
  show,
});
show(newest);
