// Results and reports are stored before they are sent, so that closing the page while offline loses none.
import { call } from "../api.js";
import { h } from "../dom.js";
import { pageData, session } from "../page-data.js";
import { Problem } from "../problem.js";
import { randomHex } from "../random.js";
import { inPlainWords } from "../refusals.js";
import { ask, toast } from "../ui.js";

/** @typedef {{ method: string, path: string, body: Fields, words: string, key: string }} Unsent */

const prefix = `turnlog-unsent:${pageData("tournament").id}:${session.player?.id}:`;

/**
 * With storage full or turned off, a result still waits for as long as the page is open.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {Unsent} unsent */
const deliver = ({ method, path, body, key }) => call(method, path, body, { key });
/** @param {Unsent} unsent */
const forget = ({ path }) => withStorage((storage) => storage.removeItem(prefix + path));

/**
 * `words` say what was typed, for somebody who learns only on a later visit that it was refused.
 * @param {string} method
 * @param {string} path
 * @param {Fields} body
 * @param {string} words
 */
export function storeAndSend(method, path, body, words) {
  const unsent = { method, path, body, words, key: randomHex() };
  withStorage((storage) => storage.setItem(prefix + path, JSON.stringify(unsent)));
  return deliver(unsent).finally(() => forget(unsent));
}

/** Sends what an earlier visit stored and did not get an answer to. */
export async function sendStored() {
  /** @param {Storage} storage */
  const own = (storage) => Object.entries(storage).filter(([name]) => name.startsWith(prefix));
  const refused = [];
  for (const unsent of withStorage((storage) => own(storage).map(([, text]) => JSON.parse(text))) ?? []) {
    try {
      await deliver(unsent);
      forget(unsent);
      toast(`Now sent: ${unsent.words}`);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.push({ ...unsent, why: inPlainWords(error.message) });
    }
  }
  if (!refused.length) return;
  const lines = refused.map(({ words, why }) => h("p", {}, h("strong", {}, words), " ", why));
  await ask("Typed while offline, and not saved", lines, { cancel: false });
  refused.forEach(forget);
}
