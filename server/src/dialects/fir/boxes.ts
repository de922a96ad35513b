/** The ops that make, change and take apart descriptors. */
import { findAttribute } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { definedBy, expectType, typed, verifyLengths } from './rules';
import {
  boxRank,
  elementOf,
  fortranElementType,
  hasDynamicLength,
  isAssumedRank,
  isBox,
  isBoxAddress,
  isCharacter,
  isFir,
  isFirComplex,
  isRecord,
  isSequence,
  isUnlimitedPolymorphic,
  lengthOf,
  lengthParameterCount,
  pointee,
  rankOf,
  unwrapReference,
  unwrapSequence,
  valueTypeOf,
} from './type-queries';

export function registerBoxes(dialect: DialectBuilder): void {
  dialect.op('fir.embox', { verify: typed(verifyEmbox) });
  dialect.op('fir.rebox', { verify: typed(verifyRebox) });
  dialect.op('fir.rebox_assumed_rank', { verify: typed(verifyAssumedRankRebox) });
  dialect.op('fir.box_offset', { verify: typed(verifyBoxOffset) });
  dialect.op('fir.emboxchar', {
    verify: typed((verifier, { operands: [{ type }] }) => {
      if (!isCharacter(unwrapReference(type))) verifier.fail('operand #0 must be a reference to a character');
    }),
  });
  dialect.op('fir.emboxproc', {
    verify: typed((verifier, { operands: [, host] }) => {
      if (host && pointee(host.type)?.kind !== 'tuple') verifier.fail('operand #1 must be a reference to a tuple');
    }),
  });
  dialect.op('fir.unboxproc', {
    verify: typed((verifier, { results }) => {
      if (pointee(results[1].type)?.kind !== 'tuple') verifier.fail('second output argument has bad type');
    }),
  });
  dialect.op('fir.pack_array', {
    verify: typed((verifier, op) => {
      const { type } = expectBoxedArray(verifier, op);
      verifyLengths(verifier, type, true);
      if (op.attribute('innermost') && boxRank(type) === 1)
        verifier.fail("'innermost' is invalid for 1D arrays, use 'whole' instead");
    }),
  });
  dialect.op('fir.unpack_array', {
    verify: typed((verifier, op) => {
      const pack = definedBy(verifier, expectBoxedArray(verifier, op), 'fir.pack_array');
      if (!pack || pack.attribute('stack') === op.attribute('stack')) return;
      verifier.fail('the pack operation uses different memory for the temporary (stack vs heap)', {
        notes: [{ at: pack, message: 'the array is packed here' }],
      });
    }),
  });
  dialect.directive('PackArrayConstraints', (parser, ...slots) => {
    const entries = parser.is('{') ? parser.dictionary() : [];
    for (const [index, name] of ['max_size', 'max_element_size', 'min_stride'].entries()) {
      slots[index].attribute = findAttribute(entries, name);
    }
  });
}

function expectBoxedArray(verifier: Verifier, { operands: [array] }: Operation): Use {
  if (isSequence(valueTypeOf(array.type)) && !isAssumedRank(array.type)) return array;
  return verifier.fail(`operand #0 must be any boxed array, but got ${quoteType(array.type)}`, {
    code: 'type-constraint',
  });
}

function verifyEmbox(verifier: Verifier, op: Operation): void {
  const value = unwrapReference(op.operands[0].type);
  const [element, count] = [unwrapSequence(value), op.operandGroup('typeparams').length];
  if (count > 0) {
    if (isRecord(element)) {
      if (count !== lengthParameterCount(element))
        verifier.fail('number of LEN params does not correspond to the !fir.type type');
    } else if (!isCharacter(element)) verifier.fail('LEN parameters require CHARACTER or derived type');
    else if (!hasDynamicLength(element)) verifier.fail('CHARACTER already has static LEN');
  }
  for (const name of isSequence(value) ? [] : ['shape', 'slice']) {
    if (op.optionalOperand(name)) verifier.fail(`${name} must not be provided for a scalar`);
  }
  if (op.optionalOperand('sourceBox') && !isFir(op.results[0].type, 'fir.class')) {
    verifier.fail('source_box must be used with fir.class result type');
  }
}

const mayBeSameString = (a: Type, b: Type): boolean =>
  isCharacter(a) && isCharacter(b) && (hasDynamicLength(a) || hasDynamicLength(b) || lengthOf(a) === lengthOf(b));

function verifyRebox(verifier: Verifier, op: Operation): void {
  const [input, output] = [op.operands[0].type, op.results[0].type];
  if (isAssumedRank(input)) verifier.fail('box operand must not have unknown rank or type');
  if (isAssumedRank(output)) verifier.fail('result type must not have unknown rank or type');
  const [shape, slice, rank] = [op.optionalOperand('shape')?.type, op.optionalOperand('slice'), boxRank(input)];
  if (slice && rankOf(slice.type) !== rank) verifier.fail('slice operand rank must match box operand rank');
  if (shape && isFir(shape, 'fir.shift')) {
    const when = slice ? 'there is a slice' : 'the shape is a fir.shift';
    if (rankOf(shape) !== rank) verifier.fail(`shape operand and input box ranks must match when ${when}`);
  } else if (shape && slice) verifier.fail('shape operand must absent or be a fir.shift when there is a slice');
  if (!slice && (shape ? rankOf(shape) : rank) !== boxRank(output))
    verifier.fail('result type and shape operand ranks must match');
  // An undefined upper bound marks a single index, whose dimension is dropped.
  const kept = definedBy(verifier, slice, 'fir.slice')
    ?.operandGroup('triples')
    .filter((bound, index) => index % 3 === 1 && !definedBy(verifier, bound, 'fir.undefined'));
  if (kept && kept.length !== boxRank(output))
    verifier.fail('result type rank and rank after applying slice operand must match');
  const [from, to] = [fortranElementType(input), fortranElementType(output)];
  const selectsPart = slice && (isCharacter(from) || (isFirComplex(from) && to.kind === 'float'));
  const changesClass = isRecord(from) || to.kind === 'none' || (from.kind === 'none' && isRecord(to));
  if (selectsPart || changesClass || mayBeSameString(from, to)) return;
  expectType(verifier, to, from, 'op input and output element types must match for intrinsic types');
}

function verifyAssumedRankRebox(verifier: Verifier, op: Operation): void {
  const [input, output] = [op.operands[0].type, op.results[0].type];
  if (!isBox(input) && !isBoxAddress(input)) verifier.fail('input must be a box or box address');
  const [from, to] = [fortranElementType(input), fortranElementType(output)];
  if (!differ(from, to) || to.kind === 'none' || (isRecord(from) && isRecord(to)) || mayBeSameString(from, to)) return;
  verifier.fail('input and output element types are incompatible');
}

function verifyBoxOffset(verifier: Verifier, op: Operation): void {
  const box = elementOf(op.operands[0].type);
  if (!box || !(isBox(box) || isFir(box, 'fir.boxchar'))) {
    verifier.fail('box_ref operand must have !fir.ref<!fir.box<T>> or !fir.ref<!fir.boxchar<k>> type');
  }
  if (op.enumKeyword('field') !== 'derived_type') return;
  if (!isBox(box)) verifier.fail('cannot address derived_type field of a fir.boxchar');
  if (isRecord(fortranElementType(box)) || isUnlimitedPolymorphic(box)) return;
  verifier.fail('can only address derived_type field of derived type or unlimited polymorphic fir.box');
}
