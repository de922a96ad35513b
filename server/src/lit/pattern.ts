/** The text of an `expected-error-re` comment: literal, but for POSIX regular expressions between `{{` and `}}`. */
import { host, type LinearRegex } from '../text/host';

const ESCAPE_OR_BRACKETS = /\\(.)|\[(\^?)(\]?(?:\[:\w+:\]|[^\]])*)(?:\]|$)/g;
const CLASSES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    alnum: '0-9A-Za-z',
    alpha: 'A-Za-z',
    blank: ' \\t',
    cntrl: '\\0-\\x1f\\x7f',
    digit: '0-9',
    graph: '!-~',
    lower: 'a-z',
    print: ' -~',
    punct: '!-/:-@\\[-`{-~',
    space: '\\s',
    upper: 'A-Z',
    xdigit: '0-9A-Fa-f',
  }),
);

export type Pattern =
  | { readonly kind: 'regex'; readonly regex: LinearRegex }
  | { readonly kind: 'invalid'; readonly reason: string }
  /** Valid, but with a back-reference or a large count, which cannot be matched in linear time. */
  | { readonly kind: 'unsupported' };

export function compilePattern(text: string): Pattern {
  let source = '';
  let from = 0;
  for (let open = text.indexOf('{{'); open >= 0; open = text.indexOf('{{', from)) {
    const close = text.indexOf('}}', open + 2);
    if (close < 0) return { kind: 'invalid', reason: "found start of regex with no end '}}'" };
    const written = text.slice(open + 2, close);
    const part = fromPosix(written);
    if (part === '' || !isValid(part)) return { kind: 'invalid', reason: `invalid regex: '${written}'` };
    source += `${literal(text.slice(from, open))}(${part})`;
    from = close + 2;
  }
  try {
    // An engine that backtracks would let a pattern hang the server.
    return { kind: 'regex', regex: host.linearRegex(source + literal(text.slice(from))) };
  } catch {
    return { kind: 'unsupported' };
  }
}

export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** In POSIX `\d` is the letter d, and a backslash between brackets is itself. */
function fromPosix(pattern: string): string {
  return pattern.replace(ESCAPE_OR_BRACKETS, (whole, escaped?: string, negation = '', members = '') => {
    if (escaped !== undefined) return /[1-9]/.test(escaped) ? whole : literal(escaped);
    if (!whole.endsWith(']')) return '[';
    const set = members.replace(
      /\[:(\w+):\]|[\\\]]/g,
      (each: string, name: string) => CLASSES.get(name) ?? `\\${each}`,
    );
    return `[${negation}${set}]`;
  });
}

function isValid(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
