/** Conversions between float formats: the narrow types that each packs, and its rounding modes. */
import { heldType } from '../../ir/attribute-queries';
import { printType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasOperand, isTrue, keyword } from './queries';

const F4 = ['f4E2M1FN'];
const F6 = ['f6E2M3FN', 'f6E3M2FN'];
const F8 = ['f8E4M3FN', 'f8E5M2'];
const EXPONENT = 'f8E8M0FNU';

/** The packed source and destination, and the types that the narrower of them may hold. */
const NARROW_TYPES: readonly (readonly [from: string, to: string, types: readonly string[]])[] = [
  ['f32x2', 'f4x2', F4],
  ['f32x2', 'f6x2', F6],
  ['f32x4', 'f4x4', F4],
  ['f32x4', 'f6x4', F6],
  ['f32x4', 'f8x4', F8],
  ['f16x2', 'f8x2', F8],
  ['f4x2', 'f16x2', F4],
  ['f6x2', 'f16x2', F6],
  ['f8x2', 'f16x2', F8],
  ['f8x2', 'bf16x2', [EXPONENT]],
];

export function registerConversions(dialect: DialectBuilder): void {
  registerTypedConversions(dialect.releases(22));
  dialect.op('nvvm.cvt.float.to.tf32', { verify: (verifier) => verifyToTf32(verifier, 'CvtFloatToTF32Op') });
  dialect.op('nvvm.convert.float.to.tf32', { verify: (verifier) => verifyToTf32(verifier, 'ConvertFloatToTF32Op') });
}

function registerTypedConversions(dialect: DialectBuilder): void {
  for (const [from, to, types] of NARROW_TYPES) {
    dialect.op(`nvvm.convert.${from}.to.${to}`, { verify: (verifier) => verifyNarrowType(verifier, from, to, types) });
  }
  for (const to of ['f16x2', 'bf16x2']) {
    dialect.op(`nvvm.convert.f32x2.to.${to}`, { verify: (verifier) => verifyToHalves(verifier, to) });
  }
  dialect.op('nvvm.convert.f32x2.to.f8x2', { verify: verifySinglesToBytes });
  dialect.op('nvvm.convert.bf16x2.to.f8x2', { verify: verifyHalvesToExponents });
}

export const roundsBy = (verifier: Verifier, ...modes: string[]): boolean =>
  modes.includes(keyword(verifier.op, 'rnd', 'none'));

const narrowType = ({ op }: Verifier): string =>
  printType(heldType(op.attribute(op.definition?.declares('dstTy') ? 'dstTy' : 'srcType')) ?? notUnderstood());

const quoted = (types: readonly string[]): string => types.map((type) => `'${type}'`).join(' and ');

function verifyNarrowType(verifier: Verifier, from: string, to: string, types: readonly string[]): void {
  if (types.includes(narrowType(verifier))) return;
  const subject = `${quoted(types)} ${types.length === 1 ? 'type is' : 'types are'}`;
  verifier.fail(`Only ${subject} supported for conversions from ${from} to ${to}.`);
}

function verifyToHalves(verifier: Verifier, to: string): void {
  if (!roundsBy(verifier, 'rn', 'rz', 'rs')) {
    verifier.fail(`Only RN, RZ, and RS rounding modes are supported for conversions from f32x2 to ${to}.`);
  }
  const isStochastic = roundsBy(verifier, 'rs');
  if (isStochastic === hasOperand(verifier.op, 'random_bits')) return;
  verifier.fail(
    isStochastic
      ? 'random_bits is required for RS rounding mode.'
      : 'random_bits not supported for RN and RZ rounding modes.',
  );
}

function verifySinglesToBytes(verifier: Verifier): void {
  const type = narrowType(verifier);
  const supported = 'supported for conversions from f32x2 to';
  if (type === EXPONENT) {
    if (!roundsBy(verifier, 'rz', 'rp')) verifier.fail(`Only RZ and RP rounding modes are ${supported} '${type}' type`);
    if (isTrue(verifier.op, 'relu')) verifier.fail(`relu not supported for conversions to '${type}' type`);
    return;
  }
  if (!F8.includes(type)) verifier.fail(`Only '${F8[0]}', '${F8[1]}', and '${EXPONENT}' types are ${supported} f8x2`);
  if (!roundsBy(verifier, 'rn')) verifier.fail(`Only RN rounding mode is ${supported} ${quoted(F8)} types`);
  if (keyword(verifier.op, 'sat', 'none') !== 'satfinite') {
    verifier.fail(`Only SATFINITE saturation mode is ${supported} ${quoted(F8)} types`);
  }
}

function verifyHalvesToExponents(verifier: Verifier): void {
  verifyNarrowType(verifier, 'bf16x2', 'f8x2', [EXPONENT]);
  verifyExponentRounding(verifier);
}

export function verifyExponentRounding(verifier: Verifier): void {
  if (roundsBy(verifier, 'rz', 'rp')) return;
  verifier.fail('Only RZ and RP rounding modes are supported for conversions from bf16x2 to f8x2.');
}

function verifyToTf32(verifier: Verifier, className: string): void {
  if (!roundsBy(verifier, 'rn', 'rz', 'rna')) {
    verifier.failPlain(`Only {rn,rz,rna} rounding modes supported for ${className}.`);
  }
  if (roundsBy(verifier, 'rna') && isTrue(verifier.op, 'relu'))
    verifier.failPlain('Relu not supported with rna rounding mode.');
}
