// Loads the board that a game's package brings. A game without one gets the plain board.
import { find, h } from "../dom.js";
import { boardFiles } from "../page-data.js";
import { withQuery } from "../query.js";
import { seatColour, seatMark } from "./seats.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string | null | undefined} href */
export function loadStyles(href) {
  if (!href) return;
  if (!sheets.has(href) && !find(`link[rel=stylesheet][href="${href}"]`)) {
    const load = new Promise((done) =>
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done })),
    );
    sheets.set(href, load);
  }
  return sheets.get(href);
}

/**
 * Resolves to a function that draws a match into `element` at once, and returns its board.
 * @param {HTMLElement} element
 * @param {Match} match
 * @param {Fields} [options]
 * @returns {Promise<(match: Match, settings: BoardSettings) => Board>}
 */
export async function loadBoard(element, match, options) {
  const files = boardFiles(match.game);
  /** @type {[Renderer, unknown]} */
  const [renderer] = await Promise.all([import(files?.module ?? "./plain.js"), loadStyles(files?.styles)]);
  if (renderer.needsOptions && !options) {
    const { get } = await import("../api.js");
    options = await get(withQuery(`/v1/matches/${match.id}/options`, { invite: match.invite }));
  }
  return (shown, settings) => draw(renderer, element, shown, { ...settings, options });
}

/**
 * Draws a match into `element`, and resolves to its board. types/boards.d.ts says what a board offers.
 * @param {HTMLElement} element
 * @param {Match} match
 * @param {BoardSettings} [settings]
 */
export const mountBoard = async (element, match, settings = {}) =>
  (await loadBoard(element, match, settings.options))(match, settings);

/** @param {Renderer} renderer @param {HTMLElement} element @param {Match} match @param {BoardSettings} settings */
function draw(renderer, element, match, settings) {
  element.classList.add("board");
  element.classList.toggle("thumbnail", Boolean(settings.small));
  // A game's styles apply under this attribute, so they also reach its marks and buttons beside the board.
  (element.closest(".tile") ?? document.body).dataset.game = match.game;
  const own = renderer.createBoard(element, { ...settings, seat: settings.seat ?? null });
  /** @type {Board} */
  const board = {
    animate: async () => {},
    mark: seatMark,
    colour: seatColour,
    holdings: () => null,
    ...own,
    show: (shown, { playing = false, events = [] } = {}) => own.show(shown, { playing, events }),
  };
  board.show(match);
  return board;
}
