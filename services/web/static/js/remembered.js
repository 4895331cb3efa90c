// Small things that a browser's tabs share. Where storage is turned off they are forgotten, which does no harm.

/** @param {string} name @returns {unknown} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`turnlog-${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets it. @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`turnlog-${name}`);
    else localStorage.setItem(`turnlog-${name}`, JSON.stringify(value));
  } catch {}
}
