/** Matches symbols' names against what a person has typed. Case and a leading `@` do not count. */

/** Whether a name has the query's characters in order. */
export function matcherFor(query: string): (name: string) => boolean {
  const wanted = [...normalized(query)];
  return (name) => {
    let matched = 0;
    for (const character of name.toLowerCase()) if (character === wanted[matched]) matched++;
    return matched === wanted.length;
  };
}

/** Of symbols that match: whole names first, then prefixes, substrings and the rest, each in the order given. */
export function bestMatches<Found extends { name: string }>(
  matches: readonly Found[],
  query: string,
  limit: number,
): Found[] {
  const wanted = normalized(query);
  const ranks: Found[][] = [[], [], [], []];
  for (const match of matches) {
    const name = match.name.toLowerCase();
    const at = name.indexOf(wanted);
    const rank = ranks[name === wanted ? 0 : at === 0 ? 1 : at > 0 ? 2 : 3];
    if (rank.length < limit) rank.push(match);
  }
  return ranks.flat().slice(0, limit);
}

const normalized = (query: string): string => query.replace(/^@/, '').toLowerCase();
