/** Ops that give the same elements, or the same bits, another shape. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { stridesAndOffset } from '../../ir/strides';
import { attributesDiffer, bitWidth, differ, elementCount, elementTypeOrSelf, shapeOf } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, memRefType, type VectorType, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { wrongResult } from '../common/inferred-types';
import { memRefOperand } from '../common/operands';
import { integerList } from '../common/shaped';
import { shapesDiffer, vectorOf } from './queries';

export function registerCasts(dialect: DialectBuilder): void {
  dialect.releases(19).op('vector.shape_cast', { verify: verifyShapeCast });
  dialect.releases(19).op('vector.broadcast', { verify: verifyBroadcast });
  dialect.releases(16).op('vector.bitcast', { verify: verifyBitcast, inferredTypes: inferBitcast });
  dialect.releases(16).op('vector.type_cast', { verify: verifyTypeCast });
  dialect.releases(16).op('vector.transpose', { verify: verifyTranspose, inferredTypes: inferTranspose });
}

const sourceAndResult = ({ op }: Verifier): VectorType[] => [vectorOf(op.operands[0]), vectorOf(op.results[0])];

function verifyShapeCast(verifier: Verifier): void {
  const [source, result] = sourceAndResult(verifier);
  if (differ(source.element, result.element)) verifier.fail('has different source and result element types');
  const verifyCount = (name: string, count: (type: VectorType) => number): void => {
    if (count(source) === count(result)) return;
    verifier.fail(`has different number of ${name} at source (${count(source)}) and result (${count(result)})`);
  };
  verifyCount('elements', ({ shape }) => elementCount(shape));
  verifyCount('scalable dims', ({ scalable }) => scalable.filter(Boolean).length);
}

function verifyBroadcast(verifier: Verifier): void {
  const source = verifier.op.operands[0].type;
  const result = vectorOf(verifier.op.results[0]);
  if (source.kind !== 'vector') {
    if (!differ(source, result.element)) return;
    verifier.fail('source type is not a vector', { hint: `A scalar source must be ${quoteType(result.element)}.` });
  }
  const leading = result.shape.length - source.shape.length;
  if (leading < 0) verifier.fail('source rank higher than destination rank');
  for (const index of source.shape.keys()) {
    const [from, to] = [printDimension(source, index), printDimension(result, leading + index)];
    if (from !== '1' && from !== to) verifier.fail(`dimension mismatch (${from} vs. ${to})`);
  }
}

const printDimension = ({ shape, scalable }: VectorType, index: number): string =>
  scalable[index] ? `[${shape[index]}]` : String(shape[index]);

/** The written element type decides the last size. */
function inferBitcast(op: Operation): VectorType[] | undefined {
  const { shape, element, scalable } = vectorOf(op.operands[0]);
  const wanted = elementTypeOrSelf(op.results[0].type);
  const [from, to] = [bitWidth(element), bitWidth(wanted)];
  if (from === to) return [vectorType(shape, wanted, scalable)];
  const size = from && to && shape.length > 0 ? (shape[shape.length - 1] * from) / to : Number.NaN;
  return Number.isInteger(size) ? [vectorType(shape.with(-1, size), wanted, scalable)] : undefined;
}

function verifyBitcast(verifier: Verifier): void {
  const [source, result] = sourceAndResult(verifier);
  const mismatch = source.shape.slice(0, -1).findIndex((size, index) => size !== result.shape[index]);
  if (mismatch >= 0) verifier.fail(`dimension size mismatch at: ${mismatch}`);
  // The data layout decides how wide an index or a pointer is.
  const [from, to] = [source, result].map(({ shape, element }) => (bitWidth(element) ?? 0) * (shape.at(-1) ?? 1));
  if (from === to || from === 0 || to === 0) return;
  const compared = source.shape.length === 0 ? '0-D vector element types' : 'minor 1-D vectors';
  verifier.fail(`source/result bitwidth of the ${compared} must be equal`, {
    hint: `They have ${from} and ${to} bits.`,
  });
}

function verifyTypeCast(verifier: Verifier): void {
  const source = memRefOperand(verifier.op, 'memref');
  const result = verifier.op.results[0].type;
  if (result.kind !== 'memref') return;
  if (!isRowMajor(source)) verifier.fail('expects operand to be a memref with identity layout');
  if (result.layout?.kind === 'affine-map' ? !result.layout.isIdentity : !isRowMajor(result)) {
    verifier.fail('expects result to be a memref with identity layout');
  }
  if (attributesDiffer(source.memorySpace, result.memorySpace)) verifier.fail('expects result in same memory space');
  if (differ(elementTypeOrSelf(source.element), elementTypeOrSelf(result.element))) {
    verifier.fail(`expects result and operand with same underlying scalar type: ${quoteType(result)}`);
  }
  if (shapesDiffer(scalarShape(source), scalarShape(result))) {
    verifier.fail(`expects concatenated result and operand shapes to be equal: ${quoteType(result)}`);
  }
}

function isRowMajor(type: MemRefType): boolean {
  if (!type.layout) return true;
  const layout = stridesAndOffset(type);
  const dense = stridesAndOffset(memRefType(type.shape, type.element))?.strides ?? [];
  return layout?.offset === 0 && (dense.includes(DYNAMIC) || !shapesDiffer(layout.strides, dense));
}

const scalarShape = ({ shape = [], element }: MemRefType): number[] => [...shape, ...(shapeOf(element) ?? [])];

const permutationOf = (op: Operation): readonly number[] =>
  integerList(op, op.definition?.declares('transp') ? 'transp' : 'permutation');

function inferTranspose(op: Operation): VectorType[] | undefined {
  const { shape, element, scalable } = vectorOf(op.operands[0]);
  const order = permutationOf(op);
  if (
    shapesDiffer(
      order.toSorted((a, b) => a - b),
      [...shape.keys()],
    )
  )
    return undefined;
  return [
    vectorType(
      order.map((from) => shape[from]),
      element,
      order.map((from) => scalable[from]),
    ),
  ];
}

function verifyTranspose(verifier: Verifier): void {
  const [source, result] = sourceAndResult(verifier);
  const rank = result.shape.length;
  if (source.shape.length !== rank) verifier.fail(`vector result rank mismatch: ${rank}`, wrongResult(verifier.op));
  const permutation = permutationOf(verifier.op);
  if (permutation.length !== rank) verifier.fail(`transposition length mismatch: ${permutation.length}`);
  for (const [to, from] of permutation.entries()) {
    if (from < 0 || from >= rank) verifier.fail(`transposition index out of range: ${from}`);
    if (permutation.indexOf(from) < to) verifier.fail(`duplicate position index: ${from}`);
    if (result.shape[to] !== source.shape[from])
      verifier.fail(`dimension size mismatch at: ${from}`, wrongResult(verifier.op));
  }
}
