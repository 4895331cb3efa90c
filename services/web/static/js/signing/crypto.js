// Hashes and Ed25519, with bytes written as lower-case hex. A page on plain HTTP has no `crypto.subtle`.
import { getPublicKey, hashes, Point, sign as signBytes } from "../../vendor/noble-ed25519/index.js";
import { hmac as hmacOf } from "../../vendor/noble-hashes/hmac.js";
import { sha256 as sha256Of, sha512 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "../../vendor/noble-hashes/utils.js";

hashes.sha512 = sha512;

const ORDER = Point.CURVE().n;

export const GENESIS = "0".repeat(64);

/** @param {unknown} text @returns {text is string} */
export const isHex = (text, bytes = 32) =>
  typeof text === "string" && text.length === 2 * bytes && /^[0-9a-f]*$/.test(text);

/** The SHA-256 of some bytes followed by some text. @param {string} hex */
export const sha256 = (hex, text = "") => bytesToHex(sha256Of(concatBytes(hexToBytes(hex), utf8ToBytes(text))));

/** HMAC-SHA-256 of lines that are joined by line feeds. @param {string} key @param {(string | number)[]} lines */
export const hmac = (key, ...lines) => bytesToHex(hmacOf(sha256Of, hexToBytes(key), utf8ToBytes(lines.join("\n"))));

/**
 * A hash chain that ends in `last`. Returns a function that gives link `n`. Link 0 is the commitment to it.
 * @param {string} last
 * @param {number} length
 */
export function hashChain(last, length) {
  const links = new Uint8Array(32 * (length + 1));
  const link = (/** @type {number} */ n) => links.subarray(32 * n, 32 * n + 32);
  link(length).set(hexToBytes(last));
  for (let n = length; n > 0; n--) link(n - 1).set(sha256Of(link(n)));
  return (/** @type {number} */ n) => bytesToHex(link(n));
}

/** @param {string} secret */
export const publicKey = (secret) => bytesToHex(getPublicKey(hexToBytes(secret)));

/** @param {string} secret @param {string} message */
export const sign = (secret, message) => bytesToHex(signBytes(utf8ToBytes(message), hexToBytes(secret)));

/** Null unless it is canonical, on the curve and not of small order. @param {string} hex */
function pointAt(hex) {
  try {
    const point = Point.fromHex(hex, false);
    return point.isSmallOrder() ? null : point;
  } catch {
    return null;
  }
}

/** Whether it is a canonical point of prime order, as a seat's key must be. @param {unknown} key */
export const isSeatKey = (key) => isHex(key) && Boolean(pointAt(key)?.isTorsionFree());

/** @param {Uint8Array} bytes */
const littleEndian = (bytes) => BigInt(`0x${bytesToHex(bytes.slice().reverse())}`);

/**
 * As libsodium judges it. The library's own `verify` multiplies by the cofactor, and so accepts more.
 * @param {unknown} key
 * @param {string} message
 * @param {unknown} signature
 */
export function isSigned(key, message, signature) {
  if (!isHex(key) || !isHex(signature, 64)) return false;
  const [signer, nonce] = [pointAt(key), pointAt(signature.slice(0, 64))];
  const scalar = littleEndian(hexToBytes(signature.slice(64)));
  if (!signer || !nonce || scalar >= ORDER) return false;
  const hashed = sha512(concatBytes(hexToBytes(signature.slice(0, 64) + key), utf8ToBytes(message)));
  return Point.BASE.multiplyUnsafe(scalar).equals(nonce.add(signer.multiplyUnsafe(littleEndian(hashed) % ORDER)));
}
