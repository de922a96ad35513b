/** What an async token waits for. */
import { Operation } from '../../ir/operation';
import type { Type } from '../../ir/types';
import type { Use, Value } from '../../ir/value';
import { shorten } from '../../text/printable';
import type { TextBuffer } from '../../text/text-buffer';
import { columns, type Paragraph, sentence } from '../prose';

/** A chain of tokens may be as long as its function. */
const MOST_TOKENS = 8;
const MOST_NAMED = 4;
const LONGEST_NAME = 24;

const TOKEN_TYPES = ['gpu.async.token', 'async.token'];
const LOOPS = ['scf.for', 'affine.for'];
const BRANCHES = ['scf.if', 'affine.if', 'scf.index_switch'];

interface Origin {
  readonly maker: string;
  /** Undefined where we cannot tell. */
  readonly earlier?: readonly Use[];
  /** Whether the token is one of `earlier`, and does not wait for them all. */
  readonly isChoice?: boolean;
}

export const isToken = (type: Type): boolean => type.kind === 'dialect-type' && TOKEN_TYPES.includes(type.name);

/** The nearest first. */
export function drawToken(token: Value, buffer: TextBuffer): Paragraph[] {
  const rows: string[][] = [];
  const reached = new Set([token]);
  for (const value of reached) {
    if (rows.length === MOST_TOKENS) break;
    const origin = originOf(value);
    if (value === token && !origin.earlier) return [];
    const line = buffer.positionAt(value.focusStart).line + 1;
    rows.push([nameOf(value), shorten(origin.maker, LONGEST_NAME), String(line), after(origin)]);
    for (const use of origin.earlier?.slice(0, MOST_TOKENS) ?? []) if (use.value) reached.add(use.value);
  }
  const rest = reached.size > rows.length ? [['…']] : [];
  return [sentence('Waits for:'), columns([['Token', 'From', 'Line', 'After'], ...rows, ...rest])];
}

function originOf({ owner, argumentOf, index }: Value): Origin {
  if (argumentOf || !(owner instanceof Operation)) {
    const op = argumentOf?.owner;
    // The induction variable comes before the carried values.
    return op?.isParsed && LOOPS.includes(op.name) ? choiceOf(op, index - 1) : { maker: 'an argument' };
  }
  if (!owner.isParsed) return { maker: owner.name };
  if (LOOPS.includes(owner.name) || BRANCHES.includes(owner.name)) return choiceOf(owner, index);
  const isAsync = owner.name.startsWith('gpu.') || owner.name === 'async.execute';
  return { maker: owner.name, earlier: isAsync ? owner.operands.filter(({ type }) => isToken(type)) : undefined };
}

/** What a loop or branch may give as its result number `index`. */
function choiceOf(op: Operation, index: number): Origin {
  const initial = LOOPS.includes(op.name) ? [op.operands.at(index - op.results.length)] : [];
  const yielded = op.regions.map(({ last }) =>
    last instanceof Operation && last.isParsed && last.name.endsWith('.yield') ? last.operands[index] : undefined,
  );
  const choices = [...initial, ...yielded];
  return { maker: op.name, earlier: choices.every((use) => use !== undefined) ? choices : undefined, isChoice: true };
}

function after({ earlier, isChoice }: Origin): string {
  if (!earlier) return 'unknown';
  const names = earlier.slice(0, MOST_NAMED).map(nameOf);
  if (earlier.length > MOST_NAMED) names.push(`${earlier.length - MOST_NAMED} more`);
  return names.join(isChoice ? ' or ' : ', ') || 'nothing';
}

const nameOf = ({ name, number }: Use | Value): string =>
  shorten(name, LONGEST_NAME) + (number > 0 ? `#${number}` : '');
