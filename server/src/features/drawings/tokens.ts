/** What an async token waits for. */
import { isToken, tokenOf, whatTokenWaitsFor } from '../../hazards/memory/tokens';
import type { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';
import type { TextBuffer } from '../../text/text-buffer';
import { columns, type Paragraph, sentence } from '../prose';
import { nameOf } from './names';

/** A chain of tokens may be as long as its function. */
const MOST_OPS = 8;
const MOST_NAMED = 3;

export function drawToken(token: Value, buffer: TextBuffer): Paragraph[] {
  const { ops, isComplete } = whatTokenWaitsFor(token, MOST_OPS);
  if (ops.length === 0) return [];
  const made = ops.map(tokenOf);
  const rows = ops.map((op, at) => [
    made[at] ? nameOf(made[at]) : '',
    op.name,
    String(buffer.positionAt(op.focusStart).line + 1),
    dependenciesOf(op),
  ]);
  const awaited = ops.flatMap((op) => op.operands.filter(isToken).slice(0, MOST_OPS)).map(({ value }) => value);
  const isCertain = ![token, ...awaited].some(isCarried);
  return [
    sentence(isCertain ? 'Waits for:' : 'Depending on the path through branches and loops, waits for:'),
    columns([['Token', 'Op', 'Line', 'After'], ...rows, ...(isComplete ? [] : [['…']])]),
  ];
}

function dependenciesOf(op: Operation): string {
  const tokens = op.operands.filter(isToken);
  const rest = tokens.length > MOST_NAMED ? ` and ${tokens.length - MOST_NAMED} more` : '';
  return tokens.length === 0 ? 'nothing' : tokens.slice(0, MOST_NAMED).map(nameOf).join(', ') + rest;
}

/** Whether the token arrives through a branch or a loop, and not straight from the op that it waits for. */
function isCarried(token: Value | undefined): boolean {
  const [first] = token ? whatTokenWaitsFor(token, 1).ops : [];
  return first !== undefined && tokenOf(first) !== token;
}
