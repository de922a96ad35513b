/** Loads and stores of whole vectors: plain, masked, compressed and indexed. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { stridesAndOffset } from '../../ir/strides';
import { differ, elementCount } from '../../ir/type-queries';
import { type ShapedType, type VectorType, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { memRefOperand } from '../common/operands';
import { shapedTypeOf } from '../common/shaped';
import { shapesDiffer, vectorOf } from './queries';

/** The vector that an op moves, by the name that messages give it. */
type Moved = 'result' | 'valueToStore';

export function registerAccesses(dialect: DialectBuilder): void {
  const register = (load: string, store: string, verify: (verifier: Verifier, moved: Moved) => void): void => {
    dialect.releases(21).op(load, { verify: (verifier) => verify(verifier, 'result') });
    dialect.releases(21).op(store, { verify: (verifier) => verify(verifier, 'valueToStore') });
  };
  register('vector.load', 'vector.store', verifyContiguous);
  dialect.op('vector.load', { inferredTypes: inferLoad });
  register('vector.maskedload', 'vector.maskedstore', verifyMasked);
  register('vector.expandload', 'vector.compressstore', verifyCompressed);
  register('vector.gather', 'vector.scatter', verifyIndexed);
}

/** The written type says how many elements are read, unless the buffer holds whole vectors. */
function inferLoad(op: Operation): VectorType[] | undefined {
  const [{ element }, { type }] = [memRefOperand(op, 'base'), op.results[0]];
  if (element.kind === 'vector') return [element];
  return type.kind === 'vector' ? [vectorType(type.shape, element, type.scalable)] : undefined;
}

export function verifyIndexCount(verifier: Verifier, base: ShapedType, count: number): void {
  const rank = base.shape?.length ?? count;
  if (count !== rank)
    verifier.fail(`requires ${rank} indices`, { hint: `The op gives ${count} for ${quoteType(base)}.` });
}

function verifyContiguous(verifier: Verifier, moved: Moved): void {
  const vector = movedVector(verifier, moved);
  const base = memRefOperand(verifier.op, 'base');
  const isLoad = moved === 'result';
  if (vector.scalable.includes(true) || elementCount(vector.shape) > 1) {
    const strides = stridesAndOffset(base)?.strides;
    if (!strides || (strides.at(-1) ?? 1) !== 1) verifier.fail('most minor memref dim must have unit stride');
  }
  if (base.shape && base.shape.length < vector.shape.length) {
    verifier.fail(
      isLoad
        ? 'destination memref has lower rank than the result vector'
        : 'source memref has lower rank than the vector to store',
      { since: 21 },
    );
  }
  if (base.element.kind === 'vector') {
    if (differ(base.element, vector)) verifier.fail(`base memref and ${moved} vector types should match`);
  } else if (differ(base.element, vector.element)) {
    verifier.fail(`base and ${moved} element ${isLoad ? 'types' : 'type'} should match`, bothElements(base, vector));
  }
  verifyIndexCount(verifier, base, verifier.op.operandGroup('indices').length);
}

function verifyMasked(verifier: Verifier, moved: Moved): void {
  const vector = verifyBase(verifier, moved, 'indices');
  if (shapesDiffer(vector.shape, maskShape(verifier))) verifier.fail(`expected ${moved} shape to match mask shape`);
  verifyPassThrough(verifier, vector);
}

function verifyCompressed(verifier: Verifier, moved: Moved): void {
  const vector = verifyBase(verifier, moved, 'indices');
  if (vector.shape[0] !== maskShape(verifier)[0]) verifier.fail(`expected ${moved} dim to match mask dim`);
  verifyPassThrough(verifier, vector);
}

function verifyIndexed(verifier: Verifier, moved: Moved): void {
  const { op } = verifier;
  if (!shapedTypeOf(op.operand('base')).shape) verifier.fail('requires base to be a memref or ranked tensor type');
  const [offsets, indices] = op.definition?.declares('index_vec') ? ['indices', 'index_vec'] : ['offsets', 'indices'];
  const vector = verifyBase(verifier, moved, offsets);
  if (shapesDiffer(vector.shape, vectorOf(op.operand(indices)).shape)) {
    verifier.fail(`expected ${moved} dim to match indices dim`);
  }
  if (shapesDiffer(vector.shape, maskShape(verifier))) verifier.fail(`expected ${moved} dim to match mask dim`);
  verifyPassThrough(verifier, vector);
}

/** Holds the base against the vector and the operands called `indices`, and gives the vector. */
function verifyBase(verifier: Verifier, moved: Moved, indices: string): VectorType {
  const vector = movedVector(verifier, moved);
  const base = shapedTypeOf(verifier.op.operand('base'));
  if (differ(base.element, vector.element)) {
    verifier.fail(`base and ${moved} element type should match`, bothElements(base, vector));
  }
  verifyIndexCount(verifier, base, verifier.op.operandGroup(indices).length);
  return vector;
}

function verifyPassThrough(verifier: Verifier, vector: VectorType): void {
  const passThrough = verifier.op.optionalOperand('pass_thru');
  if (passThrough && differ(passThrough.type, vector)) verifier.fail('expected pass_thru of same type as result type');
}

const movedVector = ({ op }: Verifier, moved: Moved): VectorType =>
  vectorOf(moved === 'result' ? op.results[0] : op.operand(moved));

const maskShape = ({ op }: Verifier): readonly number[] => vectorOf(op.operand('mask')).shape;

const bothElements = (base: ShapedType, vector: VectorType): { hint: string } => ({
  hint: `The base holds ${quoteType(base.element)} and the vector ${quoteType(vector.element)}.`,
});
