/** The `wmma` ops, which load, multiply and store a warp's matrix fragments. */

import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import { F32, F64, I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { own } from '../../text/own';
import type { DialectBuilder } from '../builder';
import { unsignedAttribute } from '../common/operands';
import {
  addressSpace,
  F16X2,
  type Fragment,
  geometry,
  holdsFragment,
  keyword,
  registersOf,
  resultType,
  WMMA_SPACES,
} from './queries';

export function registerWmma(dialect: DialectBuilder): void {
  dialect.op('nvvm.wmma.load', { verify: verifyLoad });
  dialect.op('nvvm.wmma.store', { verify: verifyStore });
  dialect.op('nvvm.wmma.mma', { verify: verifyMultiply });
}

/** For one shape, the fragment of each matrix by its element type. */
type Fragments = Readonly<Record<string, Readonly<Record<string, Fragment | undefined>>>>;

const halfOrByte = (bytes: number): Fragments[string] => ({ f16: [8, F16X2], s8: [bytes, I32], u8: [bytes, I32] });
const K16_ACCUMULATORS: Fragments[string] = { f16: [4, F16X2], f32: [8, F32], s32: [8, I32] };

const SHAPES: Readonly<Record<string, Fragments | undefined>> = {
  m16n16k16: { a: halfOrByte(2), b: halfOrByte(2), c: K16_ACCUMULATORS },
  m32n8k16: { a: halfOrByte(4), b: halfOrByte(1), c: K16_ACCUMULATORS },
  m8n32k16: { a: halfOrByte(1), b: halfOrByte(4), c: K16_ACCUMULATORS },
  m16n16k8: { a: { tf32: [4, I32] }, b: { tf32: [4, I32] }, c: { f32: [8, F32] } },
  m8n8k4: { a: { f64: [1, F64] }, b: { f64: [1, F64] }, c: { f64: [2, F64] } },
};

const ACCUMULATORS: Readonly<Record<string, readonly string[]>> = {
  f16: ['f16', 'f32'],
  s8: ['s32'],
  u8: ['s32'],
  tf32: ['f32'],
  f64: ['f64'],
};

const INVALID_COMBINATION = 'invalid attribute combination';

function verifyLoad(verifier: Verifier): void {
  const { op } = verifier;
  if (!WMMA_SPACES.includes(addressSpace(op, 'ptr'))) verifier.fail('expected source pointer in memory space 0, 1, 3');
  const fragment = fragmentOf(verifier, keyword(op, 'frag'), keyword(op, 'eltype'));
  if (fragment[0] !== 1 || fragment[1] !== F64) verifyFragmentResult(verifier, fragment);
  else if (resultType(op) !== F64) verifier.fail('expected destination type to be f64');
}

function verifyStore(verifier: Verifier): void {
  const { op } = verifier;
  if (!WMMA_SPACES.includes(addressSpace(op, 'ptr'))) {
    verifier.fail('expected operands to be a source pointer in memory space 0, 1, 3');
  }
  const [count, register] = fragmentOf(verifier, 'c', keyword(op, 'eltype'));
  const data = op.operandGroup('args');
  if (data.length !== count) verifier.fail(`expected ${count} data operands`);
  if (data.some(({ type }) => differ(type, register))) {
    verifier.fail(`expected data operands of type ${quoteType(register)}`);
  }
}

function verifyMultiply(verifier: Verifier): void {
  const { op } = verifier;
  // Despite its name, `eltypeB` is the accumulator's type.
  const [input, accumulator] = [keyword(op, 'eltypeA'), keyword(op, 'eltypeB')];
  const fragments = [
    fragmentOf(verifier, 'a', input),
    fragmentOf(verifier, 'b', input),
    fragmentOf(verifier, 'c', accumulator),
  ];
  if (!ACCUMULATORS[input].includes(accumulator)) {
    verifier.fail(INVALID_COMBINATION, { hint: `${input} accumulates in ${ACCUMULATORS[input].join(' or ')}.` });
  }
  const expected = fragments.flatMap(registersOf);
  if (op.operands.length !== expected.length) verifier.fail(`expected ${expected.length} arguments`);
  const wrong = op.operands.findIndex(({ type }, index) => differ(type, expected[index]));
  if (wrong >= 0) verifier.fail(`expected argument ${wrong} to be of type ${quoteType(expected[wrong])}`);
  verifyFragmentResult(verifier, fragments[2]);
}

function fragmentOf(verifier: Verifier, matrix: string, type: string): Fragment {
  const [m, n, k] = ['m', 'n', 'k'].map((name) => unsignedAttribute(verifier.op, name));
  const shape = geometry({ m, n, k });
  const byType = own(SHAPES[shape] ?? {}, matrix);
  if (!byType) verifier.fail(INVALID_COMBINATION, { hint: `The shapes are ${Object.keys(SHAPES).join(', ')}.` });
  return (
    own(byType, type) ??
    verifier.fail(INVALID_COMBINATION, {
      hint: `Fragment ${matrix} of ${shape} holds ${Object.keys(byType).join(' or ')}.`,
    })
  );
}

function verifyFragmentResult(verifier: Verifier, fragment: Fragment): void {
  if (holdsFragment(resultType(verifier.op), fragment)) return;
  verifier.fail(
    `expected destination type is a structure of ${fragment[0]} elements of type ${quoteType(fragment[1])}`,
  );
}
