/** The ops as they were before they had declarative formats, when dimensions and modes were strings. */
import { stringOf } from '../../ir/attribute-queries';
import { stringAttribute } from '../../ir/attributes';
import { differ, isOpaque, isSignless } from '../../ir/type-queries';
import { F32, I1, I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerStringForms(dialect: DialectBuilder): void {
  dialect.op(['gpu.barrier', 'gpu.module_end', 'gpu.terminator'], { parse: () => {} });
  dialect.op(['gpu.block_dim', 'gpu.block_id', 'gpu.grid_dim', 'gpu.thread_id'], { verify: verifyDimension });
  dialect.op('gpu.return', { parse: parseReturn });
  dialect.op('gpu.shuffle', { parse: parseShuffle, verify: verifyShuffle });
}

const DIMENSIONS = ['x', 'y', 'z'];

function verifyDimension(verifier: Verifier): void {
  const dimension = stringOf(verifier.op.attribute('dimension'));
  if (dimension === undefined || DIMENSIONS.includes(dimension)) return;
  verifier.failPlain(`dimension "${dimension}" is invalid`, {
    code: 'invalid-attribute',
    hint: 'Write "x", "y" or "z".',
  });
}

function parseReturn(parser: OpParser): void {
  const operands = parser.operandList();
  const types = parser.accept(':') ? parser.typeList() : [];
  parser.addOperands(operands, types, parser.start);
}

/** Reads `%value, %offset, %width mode : type`. */
function parseShuffle(parser: OpParser): void {
  const operands = parser.operandList(undefined, 3);
  parser.addAttribute('mode', stringAttribute(parser.keyword()));
  const type = parser.colonType();
  parser.addOperands(operands, [type, I32, I32], parser.start);
  parser.addResults([type, I1]);
}

function verifyShuffle(verifier: Verifier): void {
  const { type } = verifier.op.operand('value');
  if (differ(type, verifier.op.results[0].type)) {
    verifier.fail('requires the same type for value operand and result', { code: 'type-constraint' });
  }
  if (type !== F32 && !isSignless(type, 32) && !isOpaque(type)) {
    verifier.fail('requires value operand type to be f32 or i32', { code: 'type-constraint' });
  }
}
