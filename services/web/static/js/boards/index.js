// Loads the board that a game's package brings. A game without one gets the plain board.
import { find, h } from "../dom.js";
import { boardFiles } from "../page-data.js";
import { withQuery } from "../query.js";
import { seatColour, seatMark } from "./seats.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string | null | undefined} href */
function loadStyles(href) {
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
 * Draws a match into `element`, and resolves to its board. types/boards.d.ts says what a board offers.
 * @param {HTMLElement} element
 * @param {Match} match
 * @param {BoardSettings} [settings]
 * @returns {Promise<Board>}
 */
export async function mountBoard(element, match, settings = {}) {
  const files = boardFiles(match.game);
  /** @type {[Renderer, unknown]} */
  const [renderer] = await Promise.all([import(files?.module ?? "./plain.js"), loadStyles(files?.styles)]);
  let { options } = settings;
  if (renderer.needsOptions && !options) {
    const { get } = await import("../api.js");
    options = await get(withQuery(`/v1/matches/${match.id}/options`, { invite: match.invite }));
  }
  element.classList.add("board");
  element.classList.toggle("thumbnail", Boolean(settings.small));
  // A game's styles apply under this attribute, so they also reach its marks and buttons beside the board.
  (element.closest(".tile") ?? document.body).dataset.game = match.game;
  const own = renderer.createBoard(element, { ...settings, seat: settings.seat ?? null, options });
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
