// The API's refusals, as errors.

export class Problem extends Error {
  /** @param {number} status @param {{ detail?: string, type?: string, needs?: string } | null} body */
  constructor(status, body) {
    super(body?.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.slug = body?.type?.split("/").pop();
    /** For `chance-needed`. */
    this.need = body?.needs ? /** @type {Need} */ (/** @type {unknown} */ (body)) : undefined;
  }
}

/** @param {Response} response */
export const problemIn = async (response) => new Problem(response.status, await response.json().catch(() => null));

/** @param {unknown} error */
export const isConflict = (error) => error instanceof Problem && error.slug === "conflict";

/**
 * Whether a call that failed this way may succeed if it is sent again. Any error but a Problem is the network's.
 * @param {unknown} error
 */
export const isTemporary = (error) => !(error instanceof Problem) || [429, 502, 503, 504].includes(error.status);
