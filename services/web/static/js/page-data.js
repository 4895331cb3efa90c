// The JSON that the server embeds in every page.
import { $ } from "./dom.js";

/** @param {string} id */
const embedded = (id) => JSON.parse($(`#${id}`).textContent);

/** @type {Session} */
export const session = embedded("session");

/** @type {Record<string, string>} */
const gameNames = embedded("game-names");
/** @type {Record<string, { module: string, styles: string | null, editor: string | null } | undefined>} */
const boards = embedded("boards");
const data = embedded("data");

/** @param {string} id */
export const gameName = (id) => gameNames[id] ?? id;

/** @param {string} id */
export const boardFiles = (id) => boards[id];

/**
 * What the server passed to this page as `data`. The kind of page only chooses its type.
 * @type {<Kind extends keyof PageData>(kind: Kind) => PageData[Kind]}
 */
export const pageData = (_kind) => data;
