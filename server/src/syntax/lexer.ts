/** MLIR's tokens, read on demand. The lexer holds the current token in its own fields and keeps no token objects. */
import type { TextBuffer } from '../text/text-buffer';

/** Punctuation is its own kind. Keywords and type names are `identifier`s. */
export type Token =
  | 'end'
  | 'error'
  | 'identifier'
  | 'integer'
  | 'float'
  | 'string'
  | '%name'
  | '@name'
  | '#name'
  | '!name'
  | '^name'
  | Punctuation;

// biome-ignore format: one line reads better
export type Punctuation = '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | ',' | ':' | '=' | '+' | '-' | '*' | '/' | '?' | '|' | '->' | '...' | '{-#' | '#-}';

/** Where the lexer stood, to go back to after looking ahead. */
export interface Mark {
  readonly start: number;
  readonly previousEnd: number;
  readonly indent: number;
  readonly startsLine: boolean;
}

const LETTER = 1;
const DIGIT = 2;
const NAME_PART = 4;
const DASH = 8;
const HEX = 16;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const is = (pattern: RegExp, flag: number): number => (pattern.test(String.fromCharCode(code)) ? flag : 0);
  return is(/[a-z_]/i, LETTER) | is(/\d/, DIGIT) | is(/[\w$.]/, NAME_PART) | is(/-/, DASH) | is(/[\da-f]/i, HEX);
});
const SINGLES: (Token | undefined)[] = Array.from({ length: 128 }, () => undefined);
for (const token of ['(', ')', '[', ']', '}', '<', '>', ',', ':', '=', '+', '*', '?', '|'] as const) {
  SINGLES[token.charCodeAt(0)] = token;
}

const TAB_WIDTH = 4;
const BYTE_ORDER_MARK = 0xfeff;
const STRING_STOP = /["\\\n\r\v\f]/g;
const LINE_END = /[\n\r]/g;

// Names recur, so a small cache spares most allocations and keeps their hashes warm for map look-ups.
const CACHE_SIZE = 4096;
const spellings: string[] = new Array(CACHE_SIZE).fill('');

export class Lexer {
  token: Token = 'end';
  /** Absolute offsets of the current token. */
  start = 0;
  end = 0;
  previousEnd = 0;
  /** The indentation of the current token's line, and whether it is first on that line. */
  indent = 0;
  startsLine = false;
  /** The furthest offset looked at since it was last reset. */
  reach = 0;
  /** For an `error` token, MLIR's message. */
  errorMessage = '';
  /** The piece of the buffer being read, and its absolute offset. */
  private text = '';
  private base = 0;

  constructor(
    readonly buffer: TextBuffer,
    /** Where the input ends: the start of a line, or the end of the buffer. */
    readonly limit: number,
  ) {}

  /** The current token's text, with its sigil or quotes. */
  get spelling(): string {
    const { text } = this;
    const from = this.start - this.base;
    const length = this.end - this.start;
    if (length > 64) return detached(text.slice(from, from + length));
    let hash = 0;
    for (let at = from; at < from + length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    const slot = hash & (CACHE_SIZE - 1);
    const cached = spellings[slot];
    if (cached.length === length && this.spells(cached)) return cached;
    spellings[slot] = detached(text.slice(from, from + length));
    return spellings[slot];
  }

  /** Whether the current token's text is `word`, without making a string of it. */
  spells(word: string): boolean {
    if (this.end - this.start !== word.length) return false;
    const from = this.start - this.base;
    for (let at = 0; at < word.length; at++) if (this.text.charCodeAt(from + at) !== word.charCodeAt(at)) return false;
    return true;
  }

  /** The character at an absolute offset on the current token's line; NaN past the end. */
  codeAt(offset: number): number {
    return this.text.charCodeAt(offset - this.base);
  }

  /** A copy of the text between two absolute offsets. */
  source(start: number, end: number): string {
    const inPiece = start >= this.base && end <= this.base + this.text.length;
    return detached(inPiece ? this.text.slice(start - this.base, end - this.base) : this.buffer.slice(start, end));
  }

  mark(): Mark {
    return { start: this.start, previousEnd: this.previousEnd, indent: this.indent, startsLine: this.startsLine };
  }

  rewind(mark: Mark): void {
    this.resumeAt(mark.start);
    this.previousEnd = mark.previousEnd;
    this.indent = mark.indent;
    this.startsLine = mark.startsLine;
  }

  /** Reads on from `offset`, which may be inside the current token, as for the `x` in `4xf32`. */
  resumeAt(offset: number): void {
    if (offset < this.base || offset >= this.base + this.text.length) this.load(offset);
    this.end = offset;
    this.advance();
  }

  /** Reads on from anywhere in the buffer, working out the indentation there. */
  jumpTo(offset: number): void {
    const lineStart = offset - this.buffer.positionAt(offset).character;
    this.load(lineStart);
    this.end = lineStart;
    this.skipSpace(lineStart - this.base, true);
    const isLineStart = this.start >= offset;
    if (isLineStart) this.scan(this.start - this.base);
    else this.resumeAt(offset);
    this.previousEnd = offset;
  }

  advance(): void {
    this.previousEnd = this.end;
    this.skipSpace(this.end - this.base, false);
    this.scan(this.start - this.base);
  }

  private load(offset: number): void {
    const piece = this.buffer.pieceAt(offset);
    this.base = piece.start;
    this.text = piece.end > this.limit ? piece.text.slice(0, Math.max(0, this.limit - piece.start)) : piece.text;
  }

  private skipSpace(from: number, atLineStart: boolean): void {
    let { text } = this;
    let at = from;
    let column = atLineStart ? 0 : -1;
    for (;;) {
      if (at >= text.length) {
        if (this.base + at >= this.limit) break;
        this.load(this.base + at);
        text = this.text;
        at = 0;
      }
      const code = text.charCodeAt(at);
      if (code === 32) {
        if (column >= 0) column++;
      } else if (code > 47 && code !== BYTE_ORDER_MARK) break;
      else if (code === 10 || code === 13) column = 0;
      else if (code === 9) {
        if (column >= 0) column += TAB_WIDTH;
      } else if (code === 47 && text.charCodeAt(at + 1) === 47) {
        LINE_END.lastIndex = at;
        at = (LINE_END.test(text) ? LINE_END.lastIndex - 1 : text.length) - 1;
      } else if (code !== 0 && !(code === BYTE_ORDER_MARK && this.base + at === 0)) break;
      at++;
    }
    this.startsLine = column >= 0;
    if (column >= 0) this.indent = column;
    this.start = this.base + at;
  }

  private scan(at: number): void {
    const { text } = this;
    if (at >= text.length) {
      this.finish('end', at);
      return;
    }
    const code = text.charCodeAt(at);
    const single = code < 128 ? SINGLES[code] : undefined;
    if (single) this.finish(single, at + 1);
    else if (has(code, LETTER)) this.finish('identifier', skip(text, at + 1, NAME_PART));
    else if (code === 37) this.scanPrefixed('%name', at, 'invalid SSA name');
    else if (has(code, DIGIT)) this.scanNumber(at);
    else this.scanRarer(code, at);
  }

  private scanRarer(code: number, at: number): void {
    const { text } = this;
    if (code === 34) this.scanString('string', at + 1);
    else if (code === 123) text.startsWith('{-#', at) ? this.finish('{-#', at + 3) : this.finish('{', at + 1);
    else if (code === 45) text.charCodeAt(at + 1) === 62 ? this.finish('->', at + 2) : this.finish('-', at + 1);
    else if (code === 35 && text.startsWith('#-}', at)) this.finish('#-}', at + 3);
    else if (code === 35) this.scanPrefixed('#name', at, 'invalid attribute name');
    else if (code === 33) this.scanPrefixed('!name', at, 'invalid type identifier');
    else if (code === 94) this.scanPrefixed('^name', at, 'invalid block name');
    else if (code === 64) this.scanSymbol(at);
    else if (code === 47) this.finish('/', at + 1);
    else if (text.startsWith('...', at)) this.finish('...', at + 3);
    else if (code === 46) this.reject('expected three consecutive dots for an ellipsis', at + 1);
    else this.reject('unexpected character', at + ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1));
  }

  private scanPrefixed(token: Token, at: number, message: string): void {
    const code = this.text.charCodeAt(at + 1);
    if (has(code, DIGIT)) this.finish(token, skip(this.text, at + 2, DIGIT));
    else if (has(code, NAME_PART | DASH)) this.finish(token, skip(this.text, at + 2, NAME_PART | DASH));
    else this.reject(message, at + 1);
  }

  private scanSymbol(at: number): void {
    const code = this.text.charCodeAt(at + 1);
    if (code === 34) this.scanString('@name', at + 2);
    else if (has(code, LETTER)) this.finish('@name', skip(this.text, at + 2, NAME_PART));
    else this.reject("@ identifier expected to start with letter or '_'", at + 1);
  }

  private scanNumber(from: number): void {
    const { text } = this;
    if (text.charCodeAt(from) === 48 && text.charCodeAt(from + 1) === 120) {
      this.finish('integer', has(text.charCodeAt(from + 2), HEX) ? skip(text, from + 2, HEX) : from + 1);
      return;
    }
    let at = skip(text, from, DIGIT);
    if (text.charCodeAt(at) !== 46) {
      this.finish('integer', at);
      return;
    }
    at = skip(text, at + 1, DIGIT);
    if ((text.charCodeAt(at) | 32) === 101) {
      const digits = at + (text[at + 1] === '-' || text[at + 1] === '+' ? 2 : 1);
      if (has(text.charCodeAt(digits), DIGIT)) at = skip(text, digits, DIGIT);
    }
    this.finish('float', at);
  }

  private scanString(token: Token, from: number): void {
    const { text } = this;
    let hasBadEscape = false;
    STRING_STOP.lastIndex = from;
    while (STRING_STOP.test(text)) {
      const after = STRING_STOP.lastIndex;
      const stop = text.charCodeAt(after - 1);
      if (stop === 92) {
        if (after < text.length && '"\\nt'.includes(text[after])) STRING_STOP.lastIndex++;
        else if (!has(text.charCodeAt(after), HEX) || !has(text.charCodeAt(after + 1), HEX)) hasBadEscape = true;
        continue;
      }
      if (hasBadEscape) this.reject('unknown escape in string literal', stop === 34 ? after : after - 1);
      else if (stop === 34) this.finish(token, after);
      else this.reject(`expected '"' in string literal`, after - 1);
      return;
    }
    this.reject(`expected '"' in string literal`, text.length);
  }

  private reject(message: string, at: number): void {
    this.errorMessage = message;
    this.finish('error', at);
  }

  private finish(token: Token, at: number): void {
    this.token = token;
    this.end = this.base + at;
    if (this.end > this.reach) this.reach = this.end;
  }
}

const has = (code: number, classes: number): boolean => code < 128 && (CLASSES[code] & classes) !== 0;

function skip(text: string, from: number, classes: number): number {
  let at = from;
  while (at < text.length && has(text.charCodeAt(at), classes)) at++;
  return at;
}

/** V8 makes a long substring a view of its parent, which would keep every edited piece alive. */
const detached = (text: string): string => (text.length < 13 || text.length > 4096 ? text : ` ${text}`.slice(1));

/** The value of a string token. Escaped bytes are read as UTF-8. */
export function unquote(spelling: string): string {
  const body = spelling.slice(1, -1);
  if (!body.includes('\\')) return body;
  return body.replace(/(?:\\[\da-fA-F]{2})+|\\(.)/g, (escaped, letter?: string) => {
    if (letter) return letter === 'n' ? '\n' : letter === 't' ? '\t' : letter;
    const bytes = Buffer.from(escaped.replaceAll('\\', ''), 'hex');
    const decoded = bytes.toString();
    return decoded.includes('\ufffd') ? bytes.toString('latin1') : decoded;
  });
}
