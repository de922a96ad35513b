/** The dumps in the output of `--mlir-print-ir-after-all` and its kin. */

import type { Pass } from '../../../../shared/messages';
import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Chunk, DumpHeader } from '../../ir/chunk';
import { changeIn, historyInSteps, isUnchanged } from '../dumps/history';
import { printedOp } from '../dumps/prints';
import { atOnce, forEachInSteps, type Steps } from '../steps';

export const passesOf = (analysis: Analysis): Pass<OffsetRange>[] => atOnce(passesInSteps(analysis));

/** In text order. */
export function* passesInSteps(analysis: Analysis): Steps<Pass<OffsetRange>[]> {
  yield* historyInSteps(analysis);
  const passes: Pass<OffsetRange>[] = [];
  yield* forEachInSteps(analysis.chunks, (chunk) => {
    const pass = passIn(chunk, analysis);
    if (pass) passes.push(pass);
  });
  return passes;
}

export function passIn(chunk: Chunk, analysis: Analysis): Pass<OffsetRange> | undefined {
  const { header, start } = chunk;
  if (!header) return undefined;
  const { buffer } = analysis;
  const line = buffer.lineAt(start);
  const headerEnd = buffer.lineEnd(line);
  const end = Math.max(headerEnd, chunk.body.last?.end ?? start);
  const op = printedOp(chunk);
  const printed = op && { name: op.name, symbol: op.symbolName };
  const change = changeIn(analysis, chunk);
  return {
    ...header,
    ...(change && { hasChanged: !isUnchanged(change) }),
    printed,
    target: header.target ?? printed,
    range: { start, end },
    headerRange: { start, end: headerEnd },
    bodyRange: { start: Math.min(end, buffer.lineStart(line + 1)), end },
  };
}

export function titleOf({ when, name, hasFailed }: Pick<DumpHeader, 'when' | 'name' | 'hasFailed'>): string {
  return `${when === 'before' ? 'Before' : 'After'} ${name}${hasFailed ? ' (failed)' : ''}`;
}
