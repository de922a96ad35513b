/** Shapes and slices, and the `fir.array_*` ops that take them. */
import { integerOf, stringOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { definedBy, expectType, typed, verifyLengths } from './rules';
import {
  fieldType,
  isBox,
  isCharacter,
  isFir,
  isFirInteger,
  isRecord,
  isReference,
  isSequence,
  pointeeOrBoxed,
  rankOf,
  recordBody,
  sequenceShape,
  understood,
  unwrapReference,
  unwrapSequence,
} from './type-queries';
import { rankType, referenceType } from './types';

const MOST_DIMENSIONS = 16;
/** An op, its result type, the operands for each dimension, and its messages for a wrong count and a wrong rank. */
const SHAPES = [
  ['fir.shape', 'fir.shape', 'extents', 1, '', 'shape'],
  ['fir.shift', 'fir.shift', 'origins', 1, '', 'shift'],
  ['fir.shape_shift', 'fir.shapeshift', 'pairs', 2, 'incorrect number of args', 'shape'],
  ['fir.slice', 'fir.slice', 'triples', 3, 'incorrect number of args for triple', 'slice'],
] as const;

export function registerArrayValues(dialect: DialectBuilder): void {
  for (const [name, typeName, group, each, miscounted, noun] of SHAPES) {
    dialect.op(name, {
      inferredTypes(op) {
        const rank = op.operandGroup(group).length / each;
        return Number.isInteger(rank) ? [rankType(typeName, rank)] : undefined;
      },
      verify(verifier) {
        const rank = verifier.op.operandGroup(group).length / each;
        if (miscounted && (rank < 1 || rank > MOST_DIMENSIONS)) verifier.fail(miscounted);
        if (!Number.isInteger(rank)) verifier.fail(`requires a multiple of ${each} args`);
        const written = understood(verifier.op.results[0].type);
        if (rankOf(written) === rank) return;
        const hint = `The operands give rank ${rank}.`;
        verifier.fail(`${noun} type rank mismatch`, { hint, types: { written, expected: rankType(typeName, rank) } });
      },
    });
  }
  dialect.op(['fir.array_coor', 'fir.array_load'], { verify: typed(verifySection) });
  dialect.op('fir.array_merge_store', { verify: typed(verifyMergeStore) });
  dialect.op('fir.array_fetch', {
    verify: typed((verifier, op) => {
      verifyElement(verifier, byValue(op.results[0].type), 'return type does not match array', 'return type');
      if (!definedBy(verifier, op.operands[0], 'fir.array_load'))
        verifier.fail('argument #0 must be result of fir.array_load');
      verifyLengths(verifier, op.operands[0].type);
    }),
  });
  dialect.op('fir.array_access', {
    verify: typed((verifier, op) => {
      verifyElement(verifier, op.results[0].type, 'return type does not match array', 'return type', referenceType);
      verifyLengths(verifier, op.operands[0].type);
    }),
  });
  dialect.op('fir.array_update', {
    verify: typed((verifier, { operands: [array, { type }] }) => {
      if (isReference(type)) verifier.fail('does not support reference type for merge');
      verifyElement(verifier, type, 'merged value does not have element type', 'merged value');
      verifyLengths(verifier, array.type);
    }),
  });
  dialect.op('fir.array_modify', {
    verify: typed((verifier, op) => {
      if (surplusIndices(op) < 0) verifier.fail('number of indices must match array dimension');
    }),
  });
}

const surplusIndices = (op: Operation): number =>
  op.operandGroup('indices').length - (sequenceShape(op.operands[0].type) ?? notUnderstood()).length;

/** An aggregate is fetched by reference. */
function byValue(type: Type): Type {
  const element = unwrapReference(type);
  return isFir(type, 'fir.ref') && (isCharacter(element) || isRecord(element) || isSequence(element)) ? element : type;
}

/** The part of `root` that the indices select; undefined where they select none. */
function typeAtPath(verifier: Verifier, root: Type, path: readonly Use[]): Type | undefined {
  let type: Type | undefined = root;
  for (let next = 0; type && next < path.length; ) {
    const rank: number | undefined = sequenceShape(understood(type))?.length;
    const indices: readonly Use[] = path.slice(next, next + (rank ?? 1));
    next += rank ?? 1;
    const areIntegers = next <= path.length && indices.every((index) => isFirInteger(index.type));
    if (rank !== undefined) type = areIntegers ? unwrapSequence(type) : undefined;
    else if (type.kind === 'complex') type = areIntegers ? type.element : undefined;
    else {
      const field = definedBy(verifier, indices[0], 'fir.field_index');
      const position: number = integerOf(definedBy(verifier, indices[0], 'arith.constant')?.attribute('value')) ?? -1;
      if (!isRecord(type)) type = type.kind === 'tuple' ? type.elements[position] : undefined;
      else
        type = field ? fieldType(type, stringOf(field.attribute('field_id'))) : recordBody(type).fields[position]?.type;
    }
  }
  return type;
}

function verifyElement(
  verifier: Verifier,
  found: Type,
  mismatch: string,
  subject: string,
  wrap = (type: Type): Type => type,
): void {
  const { op } = verifier;
  const [array, surplus] = [op.operands[0].type, surplusIndices(op)];
  if (surplus < 0) verifier.fail('number of indices != dimension of array');
  if (surplus === 0) expectType(verifier, found, wrap(unwrapSequence(array)), mismatch);
  const part = typeAtPath(verifier, array, op.operandGroup('indices'));
  expectType(verifier, found, part && wrap(part), `${subject} and/or indices do not type check`);
}

/** The `fir.slice` that the op takes, which must have no substring. */
function sliceOf(verifier: Verifier): Operation | undefined {
  const { op } = verifier;
  const slice = definedBy(verifier, op.optionalOperand('slice'), 'fir.slice');
  if (slice?.operandGroup('substr').length)
    verifier.fail(`${op.name.slice('fir.'.length)} cannot take a slice with substring`);
  return slice;
}

function verifySection(verifier: Verifier, op: Operation): void {
  const base = op.operands[0].type;
  const rank = (
    sequenceShape(pointeeOrBoxed(base) ?? notUnderstood()) ?? verifier.fail('must be a reference to an array')
  ).length;
  const [shape, slice] = [op.optionalOperand('shape'), op.optionalOperand('slice')];
  if (shape) {
    if (isFir(shape.type, 'fir.shift') && !isBox(base)) verifier.fail('shift can only be provided with fir.box memref');
    if (rank > 0 && rank !== rankOf(shape.type)) verifier.fail('rank of dimension mismatched');
    if (op.name === 'fir.array_coor' && rankOf(shape.type) !== op.operandGroup('indices').length) {
      verifier.fail('number of indices do not match dim rank');
    }
  }
  sliceOf(verifier);
  if (slice && rankOf(slice.type) !== rank) verifier.fail('rank of dimension in slice mismatched');
  verifyLengths(verifier, base);
}

function verifyMergeStore(verifier: Verifier, op: Operation): void {
  const [original, sequence, memory] = op.operands;
  if (!definedBy(verifier, original, 'fir.array_load'))
    verifier.fail('operand #0 must be result of a fir.array_load op');
  const stored = pointeeOrBoxed(memory.type) ?? notUnderstood();
  if (!op.optionalOperand('slice')) {
    expectType(verifier, original.type, stored, 'type of origin does not match memref element type');
    expectType(verifier, sequence.type, stored, 'type of sequence does not match memref element type');
    verifyLengths(verifier, memory.type);
    return;
  }
  const fields = sliceOf(verifier)?.operandGroup('fields');
  if (!fields?.length) return;
  if (!isSequence(stored)) verifier.fail('referenced type is not an array');
  const part = typeAtPath(verifier, unwrapSequence(stored), fields);
  expectType(verifier, unwrapSequence(original.type), part, 'type of origin does not match sliced memref type');
  expectType(verifier, unwrapSequence(sequence.type), part, 'type of sequence does not match sliced memref type');
}
