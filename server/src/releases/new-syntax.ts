/**
 * Whether a syntax error could be syntax that a newer compiler has. Releases add and drop keywords, clauses and enum
 * cases. They do not leave brackets open, drop the separator between two operands, or change how builtin types are spelt.
 */
import type { Item } from '../ir/item';
import { Operation } from '../ir/operation';
import type { Problem } from '../ir/problem';
import { isBuiltinTypeName } from '../ir/types';
import { Lexer, type Token } from '../syntax/lexer';
import type { TextBuffer } from '../text/text-buffer';
import type { ParsedText } from './fit';
import { isBuiltIn } from './new-names';

interface Word {
  readonly token: Token;
  readonly spelling: string;
  readonly start: number;
}

/** Their ops gain a flag now and then, and otherwise keep their form. */
const SETTLED_DIALECTS = new Set('affine arith builtin cf func index math memref scf tensor ub'.split(' '));
const BUILTIN_BODIES = new Set(
  'affine_map affine_set array complex dense loc memref strided tensor tuple vector'.split(' '),
);
const CLOSERS: Partial<Record<Token, Token>> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const SYNTAX_CODES = new Set(['syntax-error', 'invalid-attribute', 'invalid-type', 'unknown-op']);
const MOST_WORDS = 2000;
const LONGEST_TAIL = 8;

/** What may be spelt otherwise in another version: an op, or a type or attribute with its sigil. */
export interface Respelt {
  readonly item: Item;
  readonly name: string;
  readonly dialect: string;
}

/** The known op, type or attribute whose form in another version the item's syntax error may be. */
export function respeltBy(item: Item, problem: Problem, text: ParsedText): Respelt | undefined {
  if (!SYNTAX_CODES.has(problem.code) || problem.unknownName) return undefined;
  let first = item;
  for (let steps = 0; steps < LONGEST_TAIL && isTail(first, text.buffer); steps++) first = first.previous as Item;
  // The first of several tails decides, and shows the mistake if it is one.
  const failed = first.syntaxError ? first : (first.next as Item);
  const { at, meant, within } = failed.syntaxError ?? problem;
  const name = within ?? (first instanceof Operation ? first.definition?.name : undefined);
  const dialect = /\w+/.exec(name ?? '')?.[0] ?? '';
  if (!name || !isBuiltIn(dialect, text.rules) || (meant && failed === first)) return undefined;
  let last = item;
  while (last.next && isTail(last.next, text.buffer) && last.end - item.end < MOST_WORDS) last = last.next;
  const words = wordsOf(first, last, text);
  const index = words.findIndex(({ start }) => start >= at.focusStart);
  const place = index < 0 ? words.length : index;
  if (openBrackets(words, words.length)?.length !== 0) return undefined;
  const owner = openBrackets(words, place)?.findLast((open) => words[open].token === '<');
  const isAtSymbol = within !== undefined && words[place]?.spelling === within;
  if (!isAtSymbol && owner !== undefined && BUILTIN_BODIES.has(words[owner - 1].spelling)) return undefined;
  const isGeneric = words.find(({ start }) => start === first.focusStart)?.token === 'string';
  const moves = within !== undefined || (!isGeneric && mayMove(words[place - 1], words[place], dialect));
  return moves ? { item: first, name, dialect } : undefined;
}

function mayMove(before: Word | undefined, found: Word | undefined, dialect: string): boolean {
  if (before?.token === ':' || before?.token === '->') return false;
  const startsValueOrType =
    found !== undefined && (found.token === '%name' || found.token === '!name' || isBuiltinTypeName(found.spelling));
  if (found?.token === 'identifier' && !startsValueOrType) return true;
  return !SETTLED_DIALECTS.has(dialect) && !(startsValueOrType && before?.token !== 'identifier');
}

/** Whether it is no op, but text that the op before it left unread. */
function isTail(op: Item, buffer: TextBuffer): boolean {
  const { previous } = op;
  if (
    !(op instanceof Operation && previous instanceof Operation) ||
    op.definition ||
    op.isStrayCloser ||
    op.name.includes('.')
  )
    return false;
  return op.indent > previous.indent || buffer.positionAt(op.start).line === buffer.positionAt(previous.end).line;
}

/** The tokens from the start of one item to the end of a later sibling, without their regions. */
function wordsOf(first: Item, last: Item, text: ParsedText): Word[] {
  const lexer = new Lexer(text.buffer, text.chunkAt(first.start).end);
  const words: Word[] = [];
  for (let item: Item | undefined = first; item && item !== last.next; item = item.next) {
    const regions = item instanceof Operation ? item.regions.filter(({ length }) => length > 0) : [];
    lexer.jumpTo(item.start);
    while (lexer.token !== 'end' && lexer.start < item.end && words.length < MOST_WORDS) {
      const { token, spelling, start } = lexer;
      const region = regions.find((each) => each.start === start);
      if (region) lexer.jumpTo(region.end);
      else {
        words.push({ token, spelling, start });
        lexer.advance();
      }
    }
  }
  return words;
}

/** The indices of the brackets that are open before `words[end]`; undefined where one is closed wrongly. */
function openBrackets(words: readonly Word[], end: number): number[] | undefined {
  const open: number[] = [];
  for (const [index, { token, start }] of words.slice(0, end).entries()) {
    const next = words[index + 1];
    const isComparison = (token === '<' || token === '>') && next?.token === '=' && next.start === start + 1;
    if (isComparison) continue;
    if (CLOSERS[token]) open.push(index);
    else if (')]}>'.includes(token) && CLOSERS[words[open.pop() ?? -1]?.token] !== token) return undefined;
  }
  return open;
}
