// Reads a record's lines, and checks its two chains and the server's signature, up to the first fault.
import { GENESIS, isHex, isSigned, sha256 } from "../signing/crypto.js";
import { exportedJson } from "../signing/messages.js";

const HASHED = /^\{"(header|name|text|event)":(\{.*\}),"hash":"([0-9a-f]{64})"\}$/s;
const SIGNED = /^\{"(end)":(\{.*\}),"signature":"([0-9a-f]{128})"\}$/s;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[{}]|\s+/gs;
const TEXT_HASH = /"(?:name|reason)_hash":"([0-9a-f]{64})"/g;
const LAST_MOMENT = 253_402_300_799_000;
const KINDS = { m_: "match", t_: "tournament" };

/**
 * @typedef {object} ReadRecord All of a file that comes before its first fault.
 * @property {{ kind: string, stream: string, notes: number, events: number }} [header]
 * @property {Map<string, string>} names
 * @property {Map<string, string>} texts By salted hash.
 * @property {{ envelope: Envelope, hash: string }[]} events
 * @property {string} [key] The server's, if the signature is good.
 * @property {number} [format] Of the lines, if it is one that this cannot read.
 * @property {{ line: number, why: string, kind?: "changed" | "gap", event?: Envelope }} [fault]
 */

class BadLine extends Error {
  /** @param {string} why @param {{ kind: "changed" | "gap", event: Envelope }} [about] */
  constructor(why, about) {
    super(why);
    this.about = about;
  }
}

/** @param {Uint8Array} bytes @param {boolean} little */
function fromUtf32(bytes, little) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const character = (/** @type {number} */ at) =>
    String.fromCodePoint(Math.min(view.getUint32(4 * at, little), 0x10ffff));
  return Array.from({ length: bytes.length >> 2 }, (_, at) => character(at)).join("");
}

/** A file's text, from UTF-8, UTF-16 or UTF-32. A record begins in ASCII, so its zeros tell which. @param {Uint8Array} bytes */
export function decodeText(bytes) {
  const [first, second, third, fourth] = bytes;
  const little = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const big = (first === 0xfe && second === 0xff) || first === 0;
  const wide = little ? third === 0 && fourth === 0 : first === 0 && second === 0;
  const text = wide
    ? fromUtf32(bytes, little)
    : new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8").decode(bytes);
  return text.slice(Number(text.startsWith("\ufeff")), text.endsWith("\x1a") ? -1 : undefined);
}

/** The line with an export's spacing and escapes. Parsing it and writing it again could reorder its fields. @param {string} line */
function asExported(line) {
  try {
    JSON.parse(line);
  } catch {
    return "";
  }
  /** @type {Set<string>[]} */
  const open = [];
  return line.replace(TOKEN, (token, colon) => {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    if (token[0] !== '"') return token.trim();
    const text = exportedJson(JSON.parse(colon ? token.slice(0, -colon.length) : token));
    if (!colon) return text;
    if (open.at(-1)?.has(text)) throw new BadLine("It has a field twice, so one was added.");
    open.at(-1)?.add(text);
    return `${text}:`;
  });
}

/** @param {string} line @param {boolean} first */
function split(line, first) {
  const exported = asExported(line);
  const [, kind, body, proof] = HASHED.exec(exported) ?? SIGNED.exec(exported) ?? [];
  try {
    return { kind, body, proof, fields: JSON.parse(body) };
  } catch {
    if (first && line === "{") throw new BadLine("A JSON tool has spread it over many lines. Save the record again.");
    if (first && line.startsWith('{"hash":')) throw new BadLine("A JSON tool has sorted its fields. Save it again.");
    throw new BadLine("It is not a whole line of a record: it was changed, added or cut off.");
  }
}

/** @param {ReadRecord} record @param {Envelope} event @param {string} body @param {string} hash */
function takeEvent({ header, events }, event, body, hash) {
  const previous = events.at(-1);
  if (event.version !== events.length + 1 || event.stream !== header?.stream)
    throw new BadLine("An event was dropped, added or moved.", { kind: "gap", event });
  const inOrder = event.at >= (previous?.envelope.at ?? 0) && event.at <= LAST_MOMENT;
  if (sha256(previous?.hash ?? GENESIS, body) !== hash || !inOrder || typeof event.type !== "string")
    throw new BadLine("An event was changed.", { kind: "changed", event });
  events.push({ envelope: event, hash });
}

/** @param {string} text @returns {ReadRecord} */
export function readRecord(text) {
  /** @type {ReadRecord} */
  const record = { names: new Map(), texts: new Map(), events: [] };
  /** @type {Map<string, number>} The line of each text that no event has held so far. */
  const strayTexts = new Map();
  let [number, notes, notesHash] = [0, 0, GENESIS];

  /** @param {string} line */
  function take(line) {
    const { header, events } = record;
    if (record.key) throw new BadLine("It comes after the signed end, so it was added or moved.");
    const { kind, body, proof, fields } = split(line, !header);
    const expected = !header
      ? ["header"]
      : notes < header.notes
        ? ["name", "text"]
        : [events.length < header.events ? "event" : "end"];
    if (!expected.includes(kind)) throw new BadLine("A line was dropped, added or moved.");
    if (kind === "event") {
      for (const [, held] of body.matchAll(TEXT_HASH)) strayTexts.delete(held);
      return takeEvent(record, fields, body, proof);
    }
    if (kind === "end") {
      if (!isSigned(fields.key, `turnlog-record-1\n${body}`, proof))
        throw new BadLine("The server's signature does not match, so the record was changed.");
      const ours = [header?.stream, events.length, events.at(-1)?.hash, notesHash];
      if ([fields.stream, fields.version, fields.hash, fields.notes_hash].some((value, n) => value !== ours[n]))
        throw new BadLine("The server's signature is for other lines than those above it.");
      record.key = fields.key;
      return;
    }
    notesHash = sha256(notesHash, body);
    if (notesHash !== proof) throw new BadLine(`The ${kind} was changed or moved.`);
    if (kind === "header") {
      if (fields.format !== 1) record.format = Number(fields.format);
      const known = Object.entries(KINDS).some(([id, as]) => fields.kind === as && fields.stream?.startsWith?.(id));
      if (!known || !(fields.events >= 1)) throw new BadLine("It is not the header of a match or a tournament.");
      record.header = fields;
      return;
    }
    notes++;
    if (kind === "name" && typeof fields.name === "string" && !record.names.has(fields.player))
      record.names.set(fields.player, fields.name);
    else if (kind === "text" && isHex(fields.salt, Math.ceil(fields.salt?.length / 2))) {
      const hash = sha256(fields.salt, String(fields.body));
      strayTexts.set(hash, number);
      record.texts.set(hash, String(fields.body));
    } else throw new BadLine(`The ${kind} is not well formed.`);
  }

  try {
    for (const line of text.split(text.includes("\n") ? "\n" : "\r")) {
      number++;
      if (line.trim() && record.format === undefined) take(line.trim());
    }
    if (!record.key) throw new BadLine("The file is cut off: it has no signed end.");
    for (number of strayTexts.values()) throw new BadLine("No event holds this text, so it is not what was said.");
  } catch (error) {
    if (!(error instanceof BadLine)) throw error;
    record.fault = { line: number, why: error.message, ...error.about };
  }
  return record;
}
