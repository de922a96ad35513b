/** The rules of sums of products: convolutions, and the matmuls whose indexing maps the text may give. */
import type { AffineExpression, AffineMap } from '../../ir/affine';
import { isProjectedPermutation } from '../../ir/affine-maps';
import { notUnderstood } from '../../ir/problem';
import { isOpaque, isShaped } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import { rankOf } from '../common/shaped';
import { writtenMaps } from './indexing';
import { defaultMaps, type NamedOp, windowSteps } from './named-ops';
import { initsOf, inputsOf } from './operands';
import { impliedBodies } from './syntax';

/** Of a batched matmul's loops (batch, m, n, k), those that a broadcast left and right operand may keep. */
const BATCH_BROADCASTS = [
  ['3', '0,3', '1,3'],
  ['3', '0,3', '3,2'],
];

const SUMS_OF_PRODUCTS = [
  ['arith.mulf', 'arith.addf'],
  ['arith.muli', 'arith.addi'],
  ['arith.andi', 'arith.ori'],
  ['complex.mul', 'complex.add'],
];

const loopOf = (index: AffineExpression): number => (index.kind === 'dimension' ? index.position : -1);

const mentions = (index: AffineExpression, loop: number): boolean =>
  index.kind === 'binary' ? mentions(index.left, loop) || mentions(index.right, loop) : loopOf(index) === loop;

export function verifyConvolution(verifier: Verifier, { windowed = '' }: NamedOp): void {
  const { op } = verifier;
  if (inputsOf(op).length < 2 || initsOf(op).length !== 1) verifier.failPlain('expected op with 2 inputs and 1 output');
  if (!op.definition?.declares('strides')) return;
  const [strides, dilations] = [
    windowSteps(op, 'strides', windowed.length),
    windowSteps(op, 'dilations', windowed.length),
  ];
  const sums = strides.flatMap((stride, axis) => (stride * dilations[axis] === 0 ? [stride + dilations[axis]] : []));
  if (sums.length === 0) return;
  // With a step of 0 the image's index loses one of its two loops, and what is left may not be a plain loop.
  const fault = sums.every((sum) => sum === 1)
    ? 'loop dimension for convolution op'
    : 'input index map for convolutions';
  verifier.failPlain(`unexpected ${fault}`, { hint: 'No stride or dilation may be 0.' });
}

export function verifyContraction(verifier: Verifier): void {
  const { op } = verifier;
  if (inputsOf(op).length !== 2 || initsOf(op).length !== 1)
    verifier.failPlain('expected op with 2 inputs and 1 output', { stage: 'exit' });
  if (op.definition?.declares('indexing_maps') && writtenMaps(op)?.some((map) => !isProjectedPermutation(map)))
    verifier.failPlain('expected indexing maps to be projected permutations', { stage: 'exit' });
  // A conversion to a complex number takes two operands, so MLIR does not see the factor behind it.
  const isSumOfProducts =
    op.form === 'generic'
      ? addsProduct(verifier)
      : !impliedBodies.get(op.regions[0])?.ops.some(({ name }) => name === 'complex.create');
  if (!isSumOfProducts) verifier.failPlain('expected add/mul op in the body', { stage: 'exit' });
}

/** Whether the written body has a multiplication and the addition that goes with it. */
function addsProduct(verifier: Verifier): boolean {
  const block = verifier.op.regions[0].entryBlock ?? notUnderstood();
  const ops = [...verifier.opsOf(block)];
  if (ops.some(({ definition, isParsed }) => !definition || !isParsed)) notUnderstood();
  const names = new Set(ops.map(({ name }) => name));
  return SUMS_OF_PRODUCTS.some((pair) => pair.every((name) => names.has(name)));
}

/** Written maps may transpose or broadcast the operands of the usual ones. */
export function verifyMatmulMaps(verifier: Verifier, named: NamedOp): void {
  const maps = writtenMaps(verifier.op);
  if (!maps) return;
  const usual = defaultMaps(verifier.op, named);
  const isBatched = usual[0].dimensions === 4;
  if (isBatched && maps.length !== 3) verifier.fail('Indexing_map attribute must have 3 affine maps.');
  maps.slice(0, 2).forEach(({ results, dimensions }, side) => {
    const allowed = usual[side].results;
    if (results.some((result) => !allowed.includes(result))) {
      verifier.fail(
        isBatched
          ? 'Unexpected result dim expression (outside the set of default result dims).'
          : 'Unexpected dim expression in map result.',
        { hint: `Map #${side} may use ${allowed.map((result) => `d${loopOf(result)}`).join(', ')}.` },
      );
    }
    const loops = results.map(loopOf);
    if (!isBatched) {
      if (loops.length === 1 && loops[0] !== dimensions - 1)
        verifier.fail('Invalid broadcast requested, should be (d2).');
    } else if (loops.length > 3) verifier.fail('no. of result dim expressions exceeds 3.');
    else if (loops.length === 3 && loops[0] !== 0) verifier.fail('Invalid batch dimension expression.');
    else if (loops.length < 3 && !BATCH_BROADCASTS[side].includes(loops.join()))
      verifier.fail('Invalid broadcast requested.');
  });
  if (!isBatched) return;
  const [{ results }, expected] = [maps[2], usual[2].results];
  if (results.length !== expected.length)
    verifier.fail(`expects ${expected.length} dims, but got (${results.length}).`);
  if (results.some((result, index) => !mentions(result, loopOf(expected[index]))))
    verifier.fail('Invalid output map result dimension.');
}

export function verifyContractMaps(verifier: Verifier): void {
  const { operands } = verifier.op;
  const maps = (writtenMaps(verifier.op) ?? notUnderstood()).slice(0, Math.min(3, operands.length));
  maps.forEach((map, index) => {
    const operand = operands[index];
    if (!isProjectedPermutation(map)) verifier.failPlain('provided affine_map is not a projected permutation');
    if (isOpaque(operand.type)) notUnderstood();
    if (isShaped(operand.type)) {
      if (map.results.length !== rankOf(operand))
        verifier.failPlain('ranks of shaped operand and results of corresponding affine_map differ');
    } else if (map.results.length > 0)
      verifier.failPlain('affine_map specifies shaped access while operand has non-shaped type');
    if (map.dimensions !== maps[0].dimensions) verifier.failPlain('iteration spaces of provided affine_maps differ');
  });
  const loopsOf = (map: AffineMap | undefined): Set<number> => new Set(map?.results.map(loopOf));
  const [left, right, output] = [loopsOf(maps[0]), loopsOf(maps[1]), loopsOf(maps[2])];
  const loopCount = maps[0]?.dimensions ?? 0;
  for (let loop = 0; loop < loopCount; loop++) {
    if (output.has(loop) || (left.has(loop) && right.has(loop))) continue;
    const fault =
      left.has(loop) || right.has(loop)
        ? 'is neither a contracting dim nor of parallel iteration type'
        : 'not used to access any operand';
    verifier.failPlain(`iteration space dim at index ${loop} ${fault}`);
  }
  if (output.size === loopCount) verifier.failPlain("'indexing_maps' do not specify a contracting dimension");
}
