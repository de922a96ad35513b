/** Rewrites a directive with a constant `if` as the canonicalizer does. */
import type { OffsetRange } from '../../analysis/diagnostic';
import { constantOf } from '../../dataflow/constants';
import { constantIf } from '../../hazards/constant-if';
import { booleanOf } from '../../ir/attribute-queries';
import { Operation } from '../../ir/operation';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit, FixFamily } from './fix';
import { matchesIn, remove, replace } from './item-text';

const CLAUSE = /(?<![\w%$.-])if\s*\(\s*%[^)]*\)/g;
// In the generic form the condition is first among the operands, their types and the segment sizes.
const FIRST_OPERAND = /%[^,)]*,\s*/g;
const FIRST_TYPE = /(?<=:\s*\(\s*)(?:i1|![\w$.-]+)\s*,\s*/g;
const FIRST_SEGMENT = /(?<=\boperand(?:SegmentSizes|_segment_sizes)\s*=\s*(?:array<\s*i32\s*:|dense<\s*\[)\s*)1\b/g;

export const REMOVE_CONSTANT_IF: FixFamily = {
  codes: [constantIf.code],
  changes({ analysis: { buffer }, item: op }) {
    if (!(op instanceof Operation)) return [];
    if (!booleanOf(constantOf(op.operand('ifCond')))) {
      return [{ title: `Remove this '${op.name}', which never runs`, edits: [remove(buffer, op)] }];
    }
    const edits = op.form === 'generic' ? removeOperand(buffer, op) : removeClause(buffer, op);
    return edits.length > 0 ? [{ title: 'Remove the condition, which is always true', edits }] : [];
  },
};

function removeClause(buffer: TextBuffer, op: Operation): Edit[] {
  const [clause] = matchesIn(buffer, op, CLAUSE);
  if (!clause) return [];
  const isSpaced = /^ .*\s$/s.test(buffer.slice(clause.start - 1, clause.end + 1));
  return [cut(buffer, { start: clause.start - Number(isSpaced), end: clause.end })];
}

/** None where the segment sizes are an alias or a splat. */
function removeOperand(buffer: TextBuffer, op: Operation): Edit[] {
  const [operand] = matchesIn(buffer, op, FIRST_OPERAND);
  const [segment] = matchesIn(buffer, op, FIRST_SEGMENT);
  const type = matchesIn(buffer, op, FIRST_TYPE).at(-1);
  return operand && segment && type ? [cut(buffer, operand), replace(segment, '0'), cut(buffer, type)] : [];
}

/** Comments in the range stay. */
function cut(buffer: TextBuffer, range: OffsetRange): Edit {
  const comments = buffer.slice(range.start, range.end).match(/[ \t]*\/\/.*\s*/g);
  return comments ? replace(range, comments.join('')) : remove(buffer, range);
}
