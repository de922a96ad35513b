/** The ops that move values between the lanes of a subgroup. */
import { integerOf } from '../../ir/attribute-queries';
import { integerAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import { I64, INDEX, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { isPowerOfTwo } from './reductions';

export function registerSubgroups(dialect: DialectBuilder): void {
  dialect.releases(21, 21).op('gpu.rotate', { verify: verifyRotateByOperands });
  dialect.releases(22).op('gpu.rotate', { verify: verifyRotate });
  dialect.op('gpu.subgroup_broadcast', { verify: verifyBroadcast });
  dialect.op('gpu.warp_execute_on_lane_0', { parse: parseWarpExecute, verify: verifyWarpExecute });
}

const integerNamed = (verifier: Verifier, name: string): number =>
  integerOf(verifier.op.attribute(name)) ?? notUnderstood();

function verifyRotate(verifier: Verifier): void {
  const width = integerNamed(verifier, 'width') >>> 0;
  if (integerNamed(verifier, 'offset') >>> 0 >= width) {
    verifier.fail(`offset must be in the range [0, ${width})`, { code: 'invalid-attribute' });
  }
}

function verifyRotateByOperands(verifier: Verifier): void {
  const [offset, width] = ['offset', 'width'].map((name) => {
    const source = verifier.definingOp(verifier.op.operand(name));
    if (source?.name !== 'arith.constant') verifier.fail(`${name} is not a constant value`);
    return integerOf(source.attribute('value')) ?? notUnderstood();
  });
  if (!isPowerOfTwo(width)) verifier.fail('width must be a power of two');
  if (offset < 0 || offset >= width) verifier.fail(`offset must be in the range [0, ${width})`);
}

function verifyBroadcast(verifier: Verifier): void {
  const { op } = verifier;
  const needsLane = op.enumKeyword('broadcast_type') === 'specific_lane';
  if (needsLane === (op.optionalOperand('lane') !== undefined)) return;
  verifier.fail(`lane ${needsLane ? 'must' : 'can only'} be specified for \`specific_lane\` broadcast`);
}

function parseWarpExecute(parser: OpParser): void {
  parser.expect('(');
  const lane = parser.operand();
  if (parser.previousEnd > lane.focusEnd)
    parser.fail('result number not allowed in argument list', { at: lane.focusEnd });
  parser.addOperand(lane, INDEX);
  parser.expect(')');
  parser.expect('[');
  parser.addAttribute('warp_size', integerAttribute(parser.integer(), I64));
  parser.expect(']');
  if (parser.acceptKeyword('args')) {
    parser.expect('(');
    const at = parser.start;
    const operands = parser.operandList();
    parser.expect(':');
    const types = parser.typeList();
    parser.expect(')');
    parser.addOperands(operands, types, at);
  }
  parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region(), 'gpu.yield');
  parser.optionalAttributes();
}

function verifyWarpExecute(verifier: Verifier): void {
  const { op } = verifier;
  const [body] = op.regions;
  const operands = op.operandGroup('args');
  if (operands.length !== body.arguments.length) {
    verifier.fail('expected same number op arguments and block arguments.', { code: 'signature-mismatch' });
  }
  const terminator = verifier.lastOp(body.entryBlock ?? notUnderstood());
  if (terminator?.name !== 'gpu.yield') return;
  if (terminator.operands.length !== op.results.length) {
    verifier.fail('expected same number of yield operands and return values.', { code: 'signature-mismatch' });
  }
  for (const [index, { type }] of operands.entries()) verifyDistribution(verifier, body.arguments[index].type, type);
  for (const { index, type } of op.results) verifyDistribution(verifier, terminator.operands[index].type, type);
}

/** A value is either the same in every lane, or a vector of which each lane holds an equal share. */
function verifyDistribution(verifier: Verifier, whole: Type, share: Type): void {
  if (!differ(whole, share)) return;
  const fail: (message: string) => never = (message) =>
    verifier.fail(message, {
      code: 'type-constraint',
      hint: `The region has ${quoteType(whole)}, and each lane has ${quoteType(share)}.`,
    });
  if (whole.kind !== 'vector' || share.kind !== 'vector') fail('expected vector type for distributed operands.');
  if (whole.shape.length !== share.shape.length || differ(whole.element, share.element)) {
    fail('expected distributed vectors to have same rank and element type.');
  }
  let lanes = 1;
  for (const [dimension, size] of whole.shape.entries()) {
    const shareSize = share.shape[dimension];
    if (size % shareSize !== 0) {
      fail(
        `expected expanded vector dimension #${dimension} (${size}) to be a multipler of the distributed vector ` +
          `dimension (${shareSize})`,
      );
    }
    lanes *= size / shareSize;
  }
  const warpSize = integerNamed(verifier, 'warp_size');
  if (lanes !== warpSize) {
    fail(
      `incompatible distribution dimensions from ${quoteType(whole)} to ${quoteType(share)} with warp size = ${warpSize}`,
    );
  }
}
