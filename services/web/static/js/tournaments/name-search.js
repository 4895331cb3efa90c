// Which of some names a director means by what they have typed.

const alike = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/**
 * 4 for the whole name, 3 for whole words of it, 2 for the beginning of a word, 1 for any other part, or 0.
 * @param {string} typed @param {string} name
 */
function closeness(typed, name) {
  if (!alike.compare(typed, name)) return 4;
  const isEdge = (/** @type {string | undefined} */ char) => !char || !/[\p{L}\p{N}\p{M}]/u.test(char);
  let best = 0;
  for (let start = 0; start < name.length; start++) {
    for (let end = start + 1; end <= Math.min(name.length, start + typed.length + 2); end++) {
      if (isEdge(name[start]) || alike.compare(typed, name.slice(start, end))) continue;
      best = Math.max(best, !isEdge(name[start - 1]) ? 1 : isEdge(name[end]) ? 3 : 2);
    }
  }
  return best;
}

/**
 * Those who fit best, whatever the capitals and accents. `sure` is false for several, and for a word's middle.
 * @template {{ name: string }} Person
 * @param {string} typed @param {Person[]} people
 */
export function bestMatches(typed, people) {
  const scores = people.map(({ name }) => closeness(typed, name));
  const best = Math.max(1, ...scores);
  const matches = people.filter((_, index) => scores[index] === best);
  return { matches, sure: matches.length === 1 && best > 1 };
}
