/** `vector.mask`, which predicates the one op in its region. */
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerMask(dialect: DialectBuilder): void {
  dialect.op('vector.mask', { parse: parseMask });
}

function parseMask(parser: OpParser): void {
  const mask = parser.operand();
  const passthru = parser.accept(',') ? parser.operand() : undefined;
  parser.ensureTerminator(parser.region(), 'vector.yield');
  parser.optionalAttributes();
  parser.addOperand(mask, parser.colonType());
  const results = parser.optionalArrowTypes();
  parser.addResults(results);
  if (!passthru) return;
  if (results.length === 0) {
    parser.failCustom('expects a result if passthru operand is provided', { at: parser.nameStart });
  }
  parser.addOperand(passthru, results[0]);
}
