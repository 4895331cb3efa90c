/** Random bytes in hexadecimal. A page on plain HTTP has `getRandomValues`, but no `randomUUID`. */
export function randomHex(bytes = 16) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
