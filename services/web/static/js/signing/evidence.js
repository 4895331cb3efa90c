// Compares what a seat was shown, while hands were hidden, with what is said later.

/** Whether `shown` is `whole`, but for parts that null or true stood in for. @type {(shown: any, whole: any) => boolean} */
function isPartOf(shown, whole) {
  if (shown === null || shown === true || shown === whole) return true;
  if (typeof shown !== "object" || !whole || typeof whole !== "object") return false;
  if (Array.isArray(shown) && shown.length !== whole.length) return false;
  return Object.keys(shown).every((name) => isPartOf(shown[name], whole[name]));
}

/**
 * The first version that was shown otherwise, or 0. A game may show an event as one of another type.
 * @param {[string, unknown][]} shown
 * @param {[string, unknown][]} later
 */
export const differsFromShown = (shown, later) =>
  1 + shown.findIndex(([type, data], index) => later[index]?.[0] === type && !isPartOf(data, later[index][1]));
