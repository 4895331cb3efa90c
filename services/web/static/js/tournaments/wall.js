// Every table of the round, drawn from the tournament's one feed.
import { get } from "../api.js";
import { matchTile } from "../boards/tile.js";
import { $$, dataOf, fill } from "../dom.js";
import { onEachRefresh } from "../live/refresh.js";
import { required } from "../required.js";
import "./page.js";

/**
 * For each place on the wall: the newest view of its match, and its tile.
 * @type {WeakMap<HTMLElement, { match?: Match, tile?: ReturnType<typeof matchTile> }>}
 */
const shown = new WeakMap();
const places = () => $$("[data-match]");

/** @param {HTMLElement} place @param {Match} match */
async function show(place, match) {
  const state = required(shown.get(place), "the place's state");
  if (state.match && state.match.version >= match.version) return;
  // An entrant who has not sat down yet has no name in the match, and one who has may go by another.
  const names = match.scoresheet ? match.names : JSON.parse(dataOf(place, "names"));
  state.match = { ...match, names };
  state.tile ??= matchTile(state.match, { title: place.dataset.title, names }).then((tile) => {
    fill(place, tile.element);
    return tile;
  });
  (await state.tile).show(state.match);
  place.dataset.version = String(state.match.version);
}

/** @param {HTMLElement} place */
const load = async (place) => show(place, await get(`/v1/matches/${dataOf(place, "match")}`));

onEachRefresh(() => {
  for (const place of places().filter((each) => !shown.has(each))) {
    shown.set(place, {});
    load(place);
  }
});
document.addEventListener("connected", () => places().forEach(load));
document.addEventListener("table", ({ detail: match }) => {
  const place = places().find((each) => each.dataset.match === match.id);
  if (place) show(place, match);
});
