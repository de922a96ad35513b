/** Remembers what short, self-contained spellings mean: a file repeats a few types and attributes many thousand times. */
import type { Attribute } from '../../ir/attributes';
import type { Type } from '../../ir/types';
import type { Language } from '../language';
import type { Parser } from '../parser';

const LONGEST_SPELLING = 200;
const MOST_ENTRIES = 4096;
/** A hit skips the check of the nesting limit. Up to this depth, no spelling this short can reach that limit. */
const DEEPEST_USE = 64;

const caches = new WeakMap<Language, Map<string, Type | Attribute>>();

/** Reads `name` or `name<...>` with `parse`, unless the same text has been read before. */
export function parseCached<T extends Type | Attribute>(parser: Parser, parse: (parser: Parser) => T): T {
  const end = parser.depth > DEEPEST_USE ? undefined : spellingEnd(parser);
  if (end === undefined) return parse(parser);
  const cache = cacheFor(parser.language);
  const spelling = parser.source(parser.start, end);
  const known = cache.get(spelling);
  if (known) {
    const mark = parser.mark();
    parser.resumeAt(end);
    if (!mayContinue(parser)) return known as T;
    parser.rewind(mark);
  }
  const mentionCount = parser.mentions.length;
  const result = parse(parser);
  // A result that depends on an alias must not be cached. Only inside an item can we tell whether it does.
  const standsAlone = parser.item !== undefined && parser.mentions.length === mentionCount;
  if (standsAlone && parser.previousEnd === end && !mayContinue(parser)) {
    if (cache.size >= MOST_ENTRIES) cache.clear();
    cache.set(spelling, result);
  }
  return result;
}

const mayContinue = (parser: Parser): boolean => parser.token === ':' || parser.token === '<';

function cacheFor(language: Language): Map<string, Type | Attribute> {
  let cache = caches.get(language);
  if (!cache) {
    cache = new Map();
    caches.set(language, cache);
  }
  return cache;
}

/** A guess at where the angle brackets after the current token close on its line. A wrong guess is never stored. */
function spellingEnd(parser: Parser): number | undefined {
  if (parser.codeAt(parser.end) !== 60) return parser.end;
  let depth = 0;
  for (let at = parser.end; at < parser.start + LONGEST_SPELLING; at++) {
    const code = parser.codeAt(at);
    if (code === 60) depth++;
    else if (code === 62 && parser.codeAt(at - 1) !== 45 && --depth === 0) return at + 1;
    else if (!(code >= 32)) break;
  }
  return undefined;
}
