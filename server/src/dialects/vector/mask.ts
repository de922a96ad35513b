/** Ops that make masks, and `vector.mask`, which predicates the one op in its region. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, listsDiffer, typesOf, withElement } from '../../ir/type-queries';
import { I1, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { integerList } from '../common/shaped';
import { contractionMaskType } from './product-rules';
import { vectorOf } from './queries';
import { permutationMap, transferMaskType } from './transfer-rules';

export function registerMask(dialect: DialectBuilder): void {
  dialect.op('vector.mask', { parse: parseMask });
  dialect.releases(21).op('vector.mask', { verify: verifyMask });
  dialect.releases(17).op('vector.constant_mask', { verify: verifyConstantMask });
  dialect.releases(17).op('vector.create_mask', { verify: verifyCreateMask });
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

function verifyMask(verifier: Verifier): void {
  const { op } = verifier;
  const [region] = op.regions;
  const ops: Operation[] = [];
  for (const inner of verifier.opsOf(region.blocks[0] ?? notUnderstood())) {
    if (ops.push(inner) > 2) verifier.fail('expects only one operation to mask');
  }
  const terminator = ops.pop();
  if (terminator && !terminator.isParsed) notUnderstood();
  if (terminator?.name !== 'vector.yield') verifier.fail('expects a terminator within the mask region');
  const masked = ops.length > 0 ? verifier.read(ops[0]) : undefined;
  // A terminator that the text leaves out yields what the masked op gives.
  const isWritten = terminator === region.last;
  if ((isWritten ? terminator.operands : (masked?.results ?? [])).length !== op.results.length) {
    verifier.fail('expects number of results to match mask region yielded values');
  }
  if (!masked) return;
  if (!(masked.definition ?? notUnderstood()).hasTrait('MaskableOpInterface')) {
    verifier.fail('expects a MaskableOpInterface within the mask region');
  }
  if (masked.results.length !== op.results.length) {
    verifier.fail('expects number of results to match maskable operation number of results');
  }
  if (isWritten && terminator.operands.some((use, index) => verifier.value(use) !== masked.results[index])) {
    verifier.fail(
      'expects all the results from the MaskableOpInterface to match all the values returned by the terminator',
    );
  }
  verifyMaskedTypes(verifier, masked);
}

function verifyMaskedTypes(verifier: Verifier, masked: Operation): void {
  const { op } = verifier;
  if (listsDiffer(typesOf(masked.results), typesOf(op.results))) {
    verifier.fail('expects result type to match maskable operation result type');
  }
  const expected = expectedMaskType(masked);
  if (differ(op.operand('mask').type, expected)) {
    verifier.fail(`expects a ${quoteType(expected)} mask for the maskable operation`);
  }
  const passthru = op.optionalOperand('passthru');
  if (!passthru) return;
  if (masked.name !== 'vector.transfer_read')
    verifier.fail("doesn't expect a passthru argument for this maskable operation");
  if (listsDiffer([passthru.type], typesOf(op.results))) verifier.fail('expects passthru type to match result type');
}

function expectedMaskType(masked: Operation): Type {
  const { operands, results } = masked;
  switch (masked.name) {
    case 'vector.transfer_read':
      return transferMaskType(vectorOf(results[0]), permutationMap(masked));
    case 'vector.transfer_write':
      return transferMaskType(vectorOf(operands[0]), permutationMap(masked));
    case 'vector.contract':
      return contractionMaskType(masked);
    case 'vector.reduction':
    case 'vector.multi_reduction':
      return withElement(vectorOf(operands[0]), I1);
    case 'vector.outerproduct':
      return withElement(vectorOf(results[0]), I1);
    case 'vector.gather':
      return withElement(vectorOf(operands.at(-3)), I1);
    default:
      return notUnderstood();
  }
}

function verifyConstantMask(verifier: Verifier): void {
  const { shape, scalable } = vectorOf(verifier.op.results[0]);
  const sizes = integerList(verifier.op, 'mask_dim_sizes');
  if (shape.length === 0) {
    if (sizes.length !== 1) verifier.failPlain('array attr must have length 1 for 0-D vectors');
    if (sizes[0] !== 0 && sizes[0] !== 1) verifier.failPlain('mask dim size must be either 0 or 1 for 0-D vectors');
    return;
  }
  if (sizes.length !== shape.length) verifier.fail('must specify array attr of size equal vector result rank');
  for (const [index, size] of sizes.entries()) {
    if (size < 0 || size > shape[index])
      verifier.fail('array attr of size out of bounds of vector result dimension size');
    if (scalable[index] && size > 0 && size < shape[index]) {
      verifier.fail("only supports 'none set' or 'all set' scalable dimensions");
    }
  }
  if (sizes.includes(0) && sizes.some((size) => size > 0)) {
    verifier.fail('expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim');
  }
}

function verifyCreateMask(verifier: Verifier): void {
  const rank = vectorOf(verifier.op.results[0]).shape.length;
  if (verifier.op.operands.length === Math.max(1, rank)) return;
  verifier.fail(
    rank === 0
      ? 'must specify exactly one operand for 0-D create_mask'
      : 'must specify an operand for each result vector dimension',
  );
}
