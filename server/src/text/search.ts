/** How many leading elements satisfy `holds`, which must be true for a prefix of the list and false after it. */
export function countWhile<T>(list: ArrayLike<T>, holds: (element: T) => boolean): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Adds to a sorted list that is the caller's own, in place unless it is empty, as the shared empty list is. */
export function insertSorted<T>(list: readonly T[], element: T, precedes: (a: T, b: T) => boolean): readonly T[] {
  if (list.length === 0) return [element];
  (list as T[]).splice(
    countWhile(list, (each) => !precedes(element, each)),
    0,
    element,
  );
  return list;
}

/** Takes an element out of a list that is the caller's own. */
export function removeFrom<T>(list: readonly T[], element: T): void {
  const index = list.indexOf(element);
  if (index >= 0) (list as T[]).splice(index, 1);
}
