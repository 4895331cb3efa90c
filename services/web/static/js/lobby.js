// Lists and walls of matches. They poll, so that a lobby in a tab holds none of the browser's six connections.
import { get } from "./api.js";
import { matchTile } from "./boards/tile.js";
import { $, fill, h } from "./dom.js";
import { poll } from "./feed.js";
import { gameName, session } from "./page-data.js";
import { withQuery } from "./query.js";
import { listed, presentNames, statusText, terms } from "./words.js";

/** @typedef {Awaited<ReturnType<typeof matchTile>>} Tile */

const SHOW_RESULT_MS = 4000;

/** @param {string} status @param {number} limit */
export const listMatches = async (status, limit) => (await get(withQuery("/v1/matches", { status, limit }))).matches;

/**
 * Wraps `draw` to run only when its argument has changed, so that a redraw does not move the focus or a link.
 * @template T
 * @param {(value: T) => unknown} draw
 * @returns {(value: T) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (value) => {
    const json = JSON.stringify(value);
    if (json === drawn) return;
    drawn = json;
    draw(value);
  };
}

/**
 * Returns a function that lists matches in a section. With no `empty` text, an empty section is hidden.
 * @param {HTMLElement} section
 * @param {{ action: string, suffix?: string, empty?: string }} options
 * @returns {(matches: MatchSummary[]) => void}
 */
export function matchList(section, { action, suffix = "", empty }) {
  /** @param {MatchSummary} match */
  const row = (match) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("strong", {}, gameName(match.game)),
        match.names.some(Boolean) && " · ",
        h("bdi", {}, match.result ? statusText(match) : listed(presentNames(match))),
        h("div", { class: "hint" }, match.status === "open" ? `${statusText(match)} · ${terms(match)}` : terms(match)),
      ),
      h("a", { class: "button small", href: `/matches/${match.id}${suffix}` }, action),
    );
  return whenChanged((matches) => {
    section.hidden = !matches.length && !empty;
    fill(
      $(".card", section),
      matches.length ? h("ul", { class: "listing" }, matches.map(row)) : h("p", { class: "muted" }, empty),
    );
  });
}

/** @param {HTMLElement} section @param {string} [empty] */
export function showOpenSeats(section, empty) {
  /** The viewer's own are under "Your matches". @param {MatchSummary} match */
  const mayJoin = ({ table, players, seats }) =>
    !table && players.length < seats && !players.includes(session.player?.id ?? "");
  const draw = matchList(section, { action: "Join", empty });
  poll(async () => draw((await listMatches("open", 50)).filter(mayJoin).slice(0, 12)), 3000);
}

/** @param {Tile} tile @param {string} id */
async function refreshTile(tile, id) {
  const match = await get(`/v1/matches/${id}`);
  tile.show(match);
  return match;
}

/** @param {HTMLElement} section @param {Match[]} matches */
export async function showOwnMatches(section, matches) {
  const tiles = await Promise.all(matches.map((match) => matchTile(match)));
  section.hidden = !tiles.length;
  fill(
    $(".tiles", section),
    tiles.map((tile) => tile.element),
  );
  poll(() => Promise.all(tiles.map((tile, index) => refreshTile(tile, matches[index].id))), 4000);
}

/**
 * Shows up to `most` running matches, and passes the rest to `others`. One that ends shows its result for a while.
 * @param {HTMLElement} wall
 * @param {number} most
 * @param {(matches: MatchSummary[]) => void} [others]
 */
export function showLiveMatches(wall, most, others = () => {}) {
  /** @type {Map<string, { tile: Tile, ended?: number }>} */
  const shown = new Map();
  const empty = h("p", { class: "empty" }, "Nobody is playing just now. Start a match, and it shows here.");

  /** @param {[string, { tile: Tile, ended?: number }]} pair */
  async function follow([id, entry]) {
    const { status } = await refreshTile(entry.tile, id);
    entry.ended = ["finished", "void"].includes(status) ? (entry.ended ?? Date.now()) : undefined;
  }

  async function refill() {
    const running = await listMatches("running,paused", 50);
    for (const { id } of running.filter((match) => !shown.has(match.id))) {
      const [over, old] = [...shown].find(([, { ended }]) => ended && Date.now() - ended > SHOW_RESULT_MS) ?? [];
      if (!old && shown.size >= most) break;
      const tile = await matchTile(await get(`/v1/matches/${id}`));
      if (old) old.tile.element.replaceWith(tile.element);
      else wall.append(tile.element);
      if (over) shown.delete(over);
      shown.set(id, { tile });
    }
    if (shown.size) empty.remove();
    else wall.append(empty);
    others(running.filter((match) => !shown.has(match.id)));
  }

  poll(refill, 3000);
  poll(() => Promise.all([...shown].filter(([, { ended }]) => !ended).map(follow)), 1000);
  // A ruling can reopen a match, or change its result.
  poll(() => Promise.all([...shown].filter(([, { ended }]) => ended).map(follow)), 3000);
}
