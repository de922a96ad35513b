/** Matrices in registers and in shared memory. */
import { findAttribute, integerOf, integersOf, keywordOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, elementCount, elementTypeOrSelf } from '../../ir/type-queries';
import type { RegisteredOp } from '../../semantics/rules';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag, memRefOperand } from '../common/operands';
import { rankedTypeOf } from '../common/shaped';
import { vectorShape, verifySameElements } from './access-rules';
import { descriptorOf, SHARED_SPACE, WORD_BITS } from './descriptors';
import { isDistributable, layoutOf, parameterOf } from './layouts';

/** An attribute, and the words for it in a message. */
type Side = readonly [name: string, title: string];

export function registerMatrices(dialect: DialectBuilder): void {
  dialect.op('xegpu.dpas', { verify: verifyProduct });
  dialect.op(['xegpu.load_matrix', 'xegpu.store_matrix'], { verify: verifyTransfer });
  dialect.op('xegpu.create_mem_desc', { verify: verifyCreation });
  dialect.op('xegpu.convert_layout', {
    verify(verifier) {
      if (verifier.op.attribute('srcMap') === verifier.op.attribute('resMap'))
        verifier.fail('expected different srcMap and resMap.');
      verifyConversion(verifier, ['srcMap', 'srcMap'], ['resMap', 'resMap']);
    },
  });
  dialect.releases(22).op('xegpu.convert_layout', {
    verify: (verifier) =>
      verifyConversion(verifier, ['input_layout', 'input layout'], ['target_layout', 'target layout']),
  });
}

function verifyProduct(verifier: Verifier): void {
  const { operands, results } = verifier.op;
  const [left, right, result] = [operands[0], operands[1], results[0]].map((value) => rankedTypeOf(value).shape);
  if (operands[2] && differ(operands[2].type, results[0].type))
    verifier.fail('Expecting the acc type to be the same as result.');
  if ([left, right, result].every(({ length }) => length === 1)) {
    const perWord = Math.floor(WORD_BITS / (bitWidth(elementTypeOrSelf(operands[1].type)) ?? WORD_BITS));
    if (right[0] % perWord) verifier.fail('Expecting B operand to be a multiple of 32 bits.');
    return;
  }
  if (left.length !== 2 || right.length === 1 || result.length !== 2)
    verifier.fail('expecting lhs and result to be a 2D vector, and rhs to be either 2D or 3D (packed) vector.');
  const sizes = { K: [left[1], right[0] * (right[2] ?? 1)], M: [left[0], result[0]], N: [right[1], result[1]] };
  for (const [name, [first, second]] of Object.entries(sizes))
    if (first !== second) verifier.fail(`${name}-dimension mismatch.`, { hint: `It is both ${first} and ${second}.` });
}

function verifyConversion(verifier: Verifier, ...sides: [Side, Side]): void {
  const { op } = verifier;
  const layouts = sides.map(([name]) => layoutOf(op.attribute(name)) ?? notUnderstood());
  if (!layouts[0].sg_layout !== !layouts[1].sg_layout)
    verifier.fail(`expected ${sides[0][1]} and ${sides[1][1]} be WgLayout or SgLayout at the same time.`);
  const uneven = layouts.findIndex((layout) => !isDistributable(rankedTypeOf(op.operands[0]).shape, layout));
  if (uneven >= 0) verifier.fail(`invalid ${sides[uneven][1]}, data cannot be evenly distributed.`);
}

function verifyCreation(verifier: Verifier): void {
  const { op } = verifier;
  const { memorySpace, shape = [], element } = memRefOperand(op, 'source');
  if (memorySpace?.kind === 'opaque-attr') notUnderstood();
  if (integerOf(memorySpace) !== SHARED_SPACE && !['slm', 'shared', 'workgroup'].includes(keywordOf(memorySpace) ?? ''))
    verifier.fail(
      `operand #0 must be ${(op.definition as RegisteredOp).spec.operands[0].constraint.summary}, but got ${quoteType(op.operands[0].type)}`,
      { hint: 'Give the memref the memory space 3.' },
    );
  const matrix = descriptorOf(op.results[0]);
  const [sourceWidth, width] = [element, matrix.elementType].map((type) => bitWidth(type) ?? notUnderstood());
  if (elementCount(shape) * sourceWidth !== elementCount(matrix.shape) * width)
    verifier.fail('failed to verify that all of {source, mem_desc} have same size in bits');
}

function verifyTransfer(verifier: Verifier): void {
  const { op } = verifier;
  const matrix = descriptorOf(op.operandGroup('mem_desc')[0]);
  const value = op.results[0] ?? op.operands[0];
  verifySameElements(verifier, matrix, value, `mem_desc, ${op.results[0] ? 'res' : 'data'}`);
  const shape = vectorShape(value);
  const isBlockwise = hasFlag(op, 'subgroup_block_io');
  if (!shape) {
    if (isBlockwise) verifier.failPlain('subgroup_block_io are only allowed when result is a VectorType.');
    return;
  }
  if (matrix.shape.length !== 2) verifier.failPlain('mem_desc must be 2D.');
  const options = parameterOf(matrix.layout, 'attrs');
  if (matrix.layout && !options) notUnderstood();
  const entries = options?.kind === 'dictionary' ? options.entries : [];
  const strides = integersOf(findAttribute(entries, 'stride')) ?? [matrix.shape[1], 1];
  const block = integersOf(findAttribute(entries, 'block')) ?? matrix.shape;
  const { lane_data: data, lane_layout: lanes = [] } = layoutOf(op.attribute('layout')) ?? {};
  if (isBlockwise && data) {
    const refuse = (rule: string): never => verifier.failPlain(`With subgroup_block_io, ${rule}.`);
    if (data.slice(0, -1).some((size) => size !== 1)) refuse('accessed data must be contiguous and coalesced');
    for (const [at, count] of lanes.entries()) {
      if (count !== block[at]) refuse('the block shape must match the lane layout');
      if (count !== 1 && strides[at] !== 1) refuse('the distributed dimensions must be contiguous');
    }
  }
  if (shape.length === 2) {
    if (shape.some((size, at) => size > matrix.shape[at]))
      verifier.failPlain('data shape must not exceed mem_desc shape.');
  } else if (isBlockwise && strides[0] === 1)
    verifier.failPlain('mem_desc should be row major when subgroup_block_io is set.');
}
