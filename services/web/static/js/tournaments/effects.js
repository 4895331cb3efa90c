// What a result would change, as the server previews it.
import { call } from "../api.js";
import { h } from "../dom.js";
import { isTemporary } from "../problem.js";
import { withQuery } from "../query.js";

const PATIENCE_MS = 8000;
const NO_PREVIEW =
  "The server cannot be reached, so there is no preview. If you save, the result is kept on this device and sent later.";

/**
 * A list that takes the focus, so that a second Enter does not save what has not been read.
 * @param {string} path @param {Fields} body
 */
export async function effectsOf(path, body) {
  let sentences = [NO_PREVIEW];
  try {
    const answer = await call("PUT", withQuery(path, { preview: true }), body, {
      retry: false,
      timeoutMs: PATIENCE_MS,
    });
    sentences = /** @type {ResultAnswer} */ (answer).changes?.sentences ?? [];
  } catch (error) {
    if (!isTemporary(error)) throw error;
  }
  return h(
    "ul",
    { class: "effects", tabindex: -1, autofocus: true },
    sentences.map((sentence) => h("li", {}, sentence)),
  );
}
