/** The candidate that `word` most likely misspells, if any is close enough to be a slip of the fingers. */
export function nearest(
  word: string,
  candidates: Iterable<string>,
  most = word.length > 7 ? 2 : 1,
): string | undefined {
  let best: string | undefined;
  let bound = most + 1;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) >= bound) continue;
    const distance = editDistance(word, candidate, bound);
    if (distance < bound) [best, bound] = [candidate, distance];
  }
  return best;
}

/** Insertions, deletions, replacements and swaps of neighbours each count one. Gives `bound` for that or more. */
function editDistance(a: string, b: string, bound: number, fromA = 0, fromB = 0): number {
  let i = fromA;
  let j = fromB;
  while (i < a.length && j < b.length && a.charCodeAt(i) === b.charCodeAt(j)) {
    i++;
    j++;
  }
  const gap = Math.abs(a.length - i - (b.length - j));
  if (i === a.length || j === b.length || gap >= bound) return Math.min(gap, bound);
  if (bound === 1) return bound;
  let rest = editDistance(a, b, bound - 1, i + 1, j + 1);
  if (rest > 0) rest = editDistance(a, b, rest, i + 1, j);
  if (rest > 0) rest = editDistance(a, b, rest, i, j + 1);
  if (rest > 0 && a[i] === b[j + 1] && a[i + 1] === b[j]) rest = editDistance(a, b, rest, i + 2, j + 2);
  return rest + 1;
}
