// Calls to the API. A call is repeated, under one Idempotency-Key, until the server has answered it.
import { backOff, report } from "./connection.js";
import { find } from "./dom.js";
import { credentials } from "./embedded.js";
import { session } from "./page-data.js";
import { isTemporary, Problem, problemIn } from "./problem.js";
import { randomHex } from "./random.js";

const TIMEOUT_MS = 15_000;

/** @param {string} method @param {string} path @param {unknown} body @param {CallOptions & { key: string }} options */
async function attempt(method, path, body, { key, type, timeoutMs = TIMEOUT_MS }) {
  /** @type {Record<string, string>} */
  const headers = { "X-CSRF-Token": session.csrf ?? "none" };
  if (method !== "GET") headers["Idempotency-Key"] = key;
  if (body !== undefined) headers["Content-Type"] = type ?? "application/json";
  const sent = type || body === undefined ? /** @type {BodyInit | undefined} */ (body) : JSON.stringify(body);
  const response = await fetch(path, {
    method,
    headers,
    body: sent,
    credentials: credentials(),
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (!response.ok) throw await problemIn(response);
  return response.status === 204 ? null : response.json();
}

/**
 * Resolves to the answer's JSON, or throws a Problem. The answer's type comes from `Answers` in types/api.d.ts.
 * @template {string} Method
 * @template {string} Path
 * @param {Method} method
 * @param {Path} path
 * @param {unknown} [body]
 * @param {CallOptions} [options]
 * @returns {Promise<Answer<Method, Path>>}
 */
export async function call(method, path, body, options = {}) {
  const request = { ...options, key: options.key ?? randomHex() };
  try {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt(method, path, body, request);
      } catch (error) {
        if (options.retry === false || !isTemporary(error)) throw error;
        const problem = error instanceof Problem ? error : null;
        report(request, false, problem?.slug && "The server is busy or unwell. This page keeps trying.");
        await backOff(failures, problem?.status === 429 ? 1000 : 0);
      }
    }
  } finally {
    report(request, true);
  }
}

/** @type {<Path extends string>(path: Path, options?: CallOptions) => Promise<Answer<"GET", Path>>} */
export const get = (path, options) => call("GET", path, undefined, options);

/** @type {<Path extends string>(path: Path, body?: unknown, options?: CallOptions) => Promise<Answer<"POST", Path>>} */
export const post = (path, body = {}, options) => call("POST", path, body, options);

/**
 * The player who is signed in. If nobody is, a guest is made, with `name` or one that the server picks.
 * @param {string} [name]
 * @param {{ invitation?: string, join_code?: string }} [admission] For a server that is by invitation only.
 */
export async function ensurePlayer(name, admission) {
  if (session.player) return session.player;
  const { player } = Object.assign(session, await post("/session/guest", { name: name || undefined, ...admission }));
  find("#whoami")?.replaceChildren(player.name);
  return player;
}
