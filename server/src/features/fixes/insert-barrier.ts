/** The barrier that a workgroup race lacks, at the place that the analysis has tried. */
import type { HazardCode } from '../../ir/diagnostic-codes';
import type { FixFamily } from './fix';
import { indentOf, insertLines } from './insert-lines';
import { insert } from './item-text';

const BARRIER = 'gpu.barrier';

export const INSERT_BARRIER: FixFamily = {
  codes: ['workgroup-race' as HazardCode],
  changes({ analysis: { buffer }, diagnostic, problem }) {
    const start = problem?.barrierBefore?.start;
    if (start === undefined) return [];
    const line = buffer.lineAt(start);
    const startsLine = buffer.slice(buffer.lineStart(line), start).trim() === '';
    const place = line === buffer.lineAt(diagnostic.start) ? 'here' : `before line ${line + 1}`;
    const edits = startsLine
      ? insertLines(buffer, [{ before: line, text: indentOf(buffer, line) + BARRIER }])
      : [insert(start, `${BARRIER} `)];
    return [{ title: `Insert ${BARRIER} ${place}`, edits }];
  },
};
