/** Ops that give another view of the same buffer. */
import { typesOf } from '../../ir/type-queries';
import { parseAffineMap } from '../../syntax/builtin/affine';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { parseColonMemRefType } from '../common/kinds';

export function registerViews(dialect: DialectBuilder): void {
  registerIndexListDirectives(dialect);
  dialect.op('memref.transpose', { parse: parseTranspose });
  dialect.op('memref.distinct_objects', { inferResults: ({ draft }) => typesOf(draft.operands) });
}

function parseTranspose(parser: OpParser): void {
  const source = parser.operand();
  parser.addAttribute('permutation', parseAffineMap(parser));
  parser.optionalAttributes();
  parser.addOperand(source, parseColonMemRefType(parser));
  parser.expectKeyword('to');
  parser.addResults([parser.type()]);
}
