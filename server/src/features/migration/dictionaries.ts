/** Where an op writes its attribute dictionaries and their entries. */
import type { OffsetRange } from '../../analysis/diagnostic';
import type { WrittenToken } from '../../analysis/written-tokens';

export interface Entry extends OffsetRange {
  readonly name: string;
  readonly key: OffsetRange;
  /** Undefined for a unit attribute. */
  readonly value: OffsetRange | undefined;
}

/** From `{` to `}`. */
export interface Dictionary extends OffsetRange {
  readonly entries: readonly Entry[];
  /** It is written `<{...}>`. */
  readonly isProperties: boolean;
  /** With the `attributes` keyword or the angle brackets, and the space before. */
  readonly removal: OffsetRange;
}

const OPENERS = ['(', '[', '<', '{'];
const CLOSERS = [')', ']', '>', '}'];

/** How a token changes the depth of brackets. The `>` of an integer set's `>=` closes nothing. */
export function nesting(tokens: readonly WrittenToken[], index: number): number {
  const { text, end } = tokens[index];
  const next = tokens[index + 1];
  if ((text === '>' || text === '<') && next?.text === '=' && next.start === end) return 0;
  return Number(OPENERS.includes(text)) - Number(CLOSERS.includes(text));
}

/** Those outside all brackets, which leaves out the attributes of a function's arguments. */
export function dictionariesIn(tokens: readonly WrittenToken[]): Dictionary[] {
  const found: Dictionary[] = [];
  for (let index = 0, depth = 0; index < tokens.length; index++) {
    const isProperties = depth === 1 && tokens[index - 1]?.text === '<' && /^[)\]]$/.test(tokens[index - 2]?.text);
    if (tokens[index].text === '{' && (depth === 0 || isProperties)) found.push(read(tokens, index, isProperties));
    depth += nesting(tokens, index);
  }
  return found;
}

function read(tokens: readonly WrittenToken[], open: number, isProperties: boolean): Dictionary {
  const entries: Entry[] = [];
  let first = open + 1;
  let close = first;
  for (let depth = 0; close < tokens.length; close++) {
    const { text } = tokens[close];
    if (depth > 0 || (text !== ',' && text !== '}')) {
      depth += nesting(tokens, close);
      continue;
    }
    const [key, { end }] = [tokens[first], tokens[close - 1]];
    const value = close - first > 2 ? { start: tokens[first + 2].start, end } : undefined;
    if (close > first) entries.push({ name: key.text.replace(/^"|"$/g, ''), start: key.start, end, key, value });
    if (text === '}') break;
    first = close + 1;
  }
  const { start } = tokens[open];
  const { end } = tokens[Math.min(close, tokens.length - 1)];
  const head = isProperties || tokens[open - 1]?.text === 'attributes' ? open - 1 : open;
  // Only one space goes, since a region or a comment may stand between two tokens.
  const hasSpace =
    tokens[head - 1]?.end !== tokens[head].start && tokens[head].start - (tokens[head - 1]?.end ?? 0) === 1;
  const removal = {
    start: tokens[head].start - Number(hasSpace),
    end: isProperties ? (tokens[close + 1]?.end ?? end) : end,
  };
  return { start, end, entries, isProperties, removal };
}
