/**
 * A value that must be there. If it is not, the error names it.
 * @template T
 * @param {T | null | undefined} value
 * @param {string} name
 * @returns {T}
 */
export function required(value, name) {
  if (value == null) throw new Error(`Missing: ${name}`);
  return value;
}
