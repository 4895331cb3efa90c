// The registry of board renderers: one module a game. A game without one gets the plain board.
import { get } from "../api.js";
import { withQuery } from "../query.js";

/** @type {Record<string, () => Promise<Renderer>>} */
const RENDERERS = {
  "bump-it-up": () => import("./bump-it-up/board.js"),
  "shape-up": () => import("./shape-up/board.js"),
};
/** @type {() => Promise<Renderer>} */
const plain = () => import("./plain.js");

/**
 * Draws a match into `element`, and resolves to its board. types/boards.d.ts says what a board offers.
 * @param {HTMLElement} element
 * @param {Match} match
 * @param {BoardSettings} [settings]
 * @returns {Promise<Board>}
 */
export async function mountBoard(element, match, settings = {}) {
  const renderer = await (Object.hasOwn(RENDERERS, match.game) ? RENDERERS[match.game] : plain)();
  let { options } = settings;
  if (renderer.needsOptions && !options) {
    options = await get(withQuery(`/v1/matches/${match.id}/options`, { invite: match.invite }));
  }
  element.classList.add("board");
  element.classList.toggle("thumbnail", Boolean(settings.small));
  element.dataset.game = match.game;
  const board = renderer.createBoard(element, { ...settings, options });
  board.show(match);
  return board;
}
