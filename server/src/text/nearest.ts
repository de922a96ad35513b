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
    const distance = editDistance(word, candidate);
    if (distance < bound) [best, bound] = [candidate, distance];
  }
  return best;
}

/** Insertions, deletions, replacements and swaps of neighbours each count one. */
function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replaced = above[column - 1] + Number(a[row - 1] !== b[column - 1]);
      const isSwap = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      current[column] = Math.min(
        above[column] + 1,
        current[column - 1] + 1,
        isSwap ? twoAbove[column - 2] + 1 : replaced,
      );
    }
    [twoAbove, above] = [above, current];
  }
  return above[b.length];
}
