/** Conversions to 8-bit floats that name the format by a PTX keyword, not by a type. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { roundsBy, verifyExponentRounding } from './conversions';
import { isTrue, keyword } from './queries';

export function registerKeywordConversions(dialect: DialectBuilder): void {
  const keyworded = dialect.releases(21, 21);
  keyworded.op('nvvm.convert.f32x2.to.f8x2', { verify: verifyFromSingles });
  keyworded.op('nvvm.convert.f16x2.to.f8x2', { verify: verifyFromHalves });
  keyworded.op('nvvm.convert.bf16x2.to.f8x2', { verify: verifyFromBrainFloats });
}

const givesExponents = (verifier: Verifier): boolean => keyword(verifier.op, 'type') === 'ue8m0';

function verifyFromSingles(verifier: Verifier): void {
  const supported = 'supported for conversions from f32x2 to';
  if (givesExponents(verifier)) {
    if (!roundsBy(verifier, 'rz', 'rp')) verifier.fail(`Only RZ or RP rounding modes are ${supported} .ue8m0x2 type`);
    if (isTrue(verifier.op, 'relu')) verifier.fail('relu not supported for conversions to .ue8m0x2 type');
    return;
  }
  const only = (mode: string): never => verifier.fail(`Only ${mode} mode is ${supported} .e4m3x2 or .e5m2x2 types`);
  if (!roundsBy(verifier, 'rn')) only('RN rounding');
  if (keyword(verifier.op, 'sat', 'none') !== 'satfinite') only('SATFINITE saturation');
}

function verifyFromHalves(verifier: Verifier): void {
  if (givesExponents(verifier))
    verifier.fail('Only .e4m3 or .e5m2 types are supported for conversions from f16x2 to f8x2.');
}

function verifyFromBrainFloats(verifier: Verifier): void {
  if (!givesExponents(verifier)) verifier.fail('Only .ue8m0 type is supported for conversions from bf16x2 to f8x2.');
  verifyExponentRounding(verifier);
}
