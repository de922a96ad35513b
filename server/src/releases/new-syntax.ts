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

/** The known op whose newer form the item's syntax error may be. */
export function opWithNewerSyntax(item: Item, problem: Problem, text: ParsedText): Operation | undefined {
  if (!(item instanceof Operation) || !SYNTAX_CODES.has(problem.code) || problem.unknownName) return undefined;
  let op = item;
  for (let steps = 0; steps < LONGEST_TAIL && isTail(op, text.buffer); steps++) op = op.previous as Operation;
  if (!op.definition || !isBuiltIn(op.definition.dialect, text.rules)) return undefined;
  // The first of several tails decides, and shows the mistake if it is one.
  const failed = op.syntaxError ? op : (op.next as Item);
  const { at, meant } = failed.syntaxError ?? problem;
  if (meant && failed === op) return undefined;
  let last: Item = item;
  while (last.next instanceof Operation && isTail(last.next, text.buffer) && last.end - item.end < MOST_WORDS)
    last = last.next;
  const words = wordsOf(op, last, text);
  const index = words.findIndex(({ start }) => start >= at.focusStart);
  const place = index < 0 ? words.length : index;
  if (openBrackets(words, words.length)?.length !== 0) return undefined;
  const owner = openBrackets(words, place)?.findLast((open) => words[open].token === '<');
  if (owner !== undefined && BUILTIN_BODIES.has(words[owner - 1].spelling)) return undefined;
  if (owner !== undefined && /^[#!]/.test(words[owner - 1].spelling)) return op;
  const isGeneric = words.find(({ start }) => start === op.focusStart)?.token === 'string';
  return !isGeneric && mayMove(words[place - 1], words[place], op.definition.dialect) ? op : undefined;
}

function mayMove(before: Word | undefined, found: Word | undefined, dialect: string): boolean {
  if (before?.token === ':' || before?.token === '->') return false;
  const startsValueOrType =
    found !== undefined && (found.token === '%name' || found.token === '!name' || isBuiltinTypeName(found.spelling));
  if (found?.token === 'identifier' && !startsValueOrType) return true;
  return !SETTLED_DIALECTS.has(dialect) && !(startsValueOrType && before?.token !== 'identifier');
}

/** Whether it is no op, but text that the op before it left unread. */
function isTail(op: Operation, buffer: TextBuffer): boolean {
  const { previous } = op;
  if (!(previous instanceof Operation) || op.definition || op.isStrayCloser || op.name.includes('.')) return false;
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
