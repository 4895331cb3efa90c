// The exact text that is hashed or signed, as docs/record-format.md sets it out.
import { isSigned } from "./crypto.js";

/** RFC 8785. @param {unknown} value @returns {string} */
export function canonicalJson(value) {
  if (Array.isArray(value)) return `[${value.map(canonicalJson)}]`;
  if (!value || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${canonicalJson(field)}`)}}`;
}

/** JSON with the escapes of an export. @param {unknown} value */
export const exportedJson = (value) =>
  JSON.stringify(value).replace(
    /[\u0085\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** @param {string} matchId @param {string} seenHash @param {string | undefined} link @param {unknown} action */
export const moveMessage = (matchId, seenHash, link, action) =>
  ["turnlog-move-2", matchId, seenHash, link ?? "", canonicalJson(action)].join("\n");

/** @param {Receipt} receipt */
export const isGoodReceipt = ({ format, stream, version, hash, issued_at: issuedAt, key, signature }) =>
  format === 1 && isSigned(key, ["turnlog-receipt-1", stream, version, hash, issuedAt].join("\n"), signature);

/**
 * The envelope of an event that the API shows. If its hash comes out right, the page shows what was hashed.
 * @param {string} stream
 * @param {MatchEvent} event
 * @returns {Envelope}
 */
export const envelopeOf = (stream, { version, at, type, data, by, command, draws, last }) => ({
  stream,
  version,
  at: Date.parse(at),
  type,
  data,
  ...(by && command && { cause: { by, command, ...(draws?.length && { draws }) } }),
  ...(last && { last }),
});
