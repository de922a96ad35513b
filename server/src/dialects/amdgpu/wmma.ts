/** The wave matrix multiply-accumulate (WMMA) instructions of RDNA chips and gfx1250. */
import { quoteType } from '../../ir/print';
import { differ, elementTypeOrSelf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { floatWidth, hasFlag, unsignedAttribute, valueCount } from '../common/operands';
import { matrixShapeOf, quoteResized } from './matrix-shape';

const EXPONENT_SCALE = 'f8E8M0FNU';
const FRACTION_SCALE = 'f8E4M3FN';

export function registerWmma(dialect: DialectBuilder): void {
  dialect.releases(17, 20).op('amdgpu.wmma', { verify: (verifier) => verifyDestinationKind(verifier, 'Expected') });
  dialect.releases(21, 21).op('amdgpu.wmma', { verify: verifyUnshapedWmma });
  dialect.releases(22).op('amdgpu.wmma', { verify: verifyWmma });
  dialect.op('amdgpu.scaled_wmma', { verify: verifyScaledWmma });
}

/** The form that spells no `MxNxK`. */
function verifyUnshapedWmma(verifier: Verifier): void {
  const [a, b] = equallyLongSources(verifier);
  verifyDestinationKind(verifier, 'Expected');
  const elements = [a, b].map(elementTypeOrSelf);
  if (differ(elements[0], elements[1]) && elements.some((element) => floatWidth(element) !== 8)) {
    verifier.fail(`source element types much match (except for fp8) but have ${quoteType(a)} and ${quoteType(b)}`);
  }
}

function verifyWmma(verifier: Verifier): void {
  const { op } = verifier;
  const [a, b] = equallyLongSources(verifier);
  verifyDestinationKind(verifier, 'expected');
  const element = elementTypeOrSelf(a);
  if (floatWidth(element) !== 8 && differ(element, elementTypeOrSelf(b))) {
    verifier.fail(`source element types must match (except for fp8/bf8) but have ${quoteType(a)} and ${quoteType(b)}`);
  }
  if (element.kind !== 'float') return;
  if (hasFlag(op, 'clamp')) verifier.fail('clamp flag is not supported for float types');
  if (hasFlag(op, 'unsignedA') || hasFlag(op, 'unsignedB')) {
    verifier.fail('unsigned flags are not supported for float types');
  }
}

function equallyLongSources(verifier: Verifier): [Type, Type] {
  const a = verifier.op.operand('sourceA').type;
  const b = verifier.op.operand('sourceB').type;
  if (valueCount(a) !== valueCount(b)) {
    verifier.fail(`source vectors have different lengths: ${quoteType(a)} vs. ${quoteType(b)}`);
  }
  return [a, b];
}

function verifyDestinationKind(verifier: Verifier, lead: 'Expected' | 'expected'): void {
  const element = elementTypeOrSelf(verifier.op.operand('sourceA').type);
  const accumulated = elementTypeOrSelf(verifier.op.operand('destC').type);
  const isFloat = element.kind === 'float';
  if (isFloat === (accumulated.kind === 'float')) return;
  const kind = isFloat ? 'int' : 'float';
  verifier.fail(`${lead} ${kind} sources with ${kind} destination`, {
    hint: `The sources hold ${quoteType(element)} and the destination ${quoteType(accumulated)}.`,
  });
}

function verifyScaledWmma(verifier: Verifier): void {
  const { op } = verifier;
  const a = op.operand('sourceA').type;
  const b = op.operand('sourceB').type;
  const destination = op.operand('destC').type;
  const isTall = matrixShapeOf(op).m !== 16;
  const shape = isTall ? '32x16x128' : '16x16x128';
  const outputLength = isTall ? 16 : 8;
  if (valueCount(destination) !== outputLength) {
    verifier.fail(`expected output vector of length ${outputLength} but got ${valueCount(destination)}`, {
      hint: `Use ${quoteResized(destination, outputLength)}.`,
    });
  }
  if (isTall && !holdsFp4(a) && !holdsFp4(b)) verifier.fail(`${shape} only supports fp4 element types`);
  verifySourceLength(verifier, shape, 'sourceA', isTall ? 128 : 64);
  verifySourceLength(verifier, shape, 'sourceB', 64);
  if (isTall && unsignedAttribute(op, 'a_first_scale_lane') !== 0) {
    verifier.fail(`for ${shape}, a_first_scale_lane must be 0`);
  }
  verifyScales(verifier, elementTypeOrSelf(a), elementTypeOrSelf(b));
}

function verifySourceLength(verifier: Verifier, shape: string, name: string, length: number): void {
  const { type } = verifier.op.operand(name);
  if (valueCount(type) === length) return;
  verifier.fail(`for ${shape}, ${name} must have ${length} elements but got ${valueCount(type)}`, {
    hint: `Use ${quoteResized(type, length)}.`,
  });
}

function verifyScales(verifier: Verifier, a: Type, b: Type): void {
  const scaleA = elementTypeOrSelf(verifier.op.operand('scaleA').type);
  const scaleB = elementTypeOrSelf(verifier.op.operand('scaleB').type);
  if (!isScale(scaleA) || !isScale(scaleB)) {
    verifier.fail('scale operands must have f8 element types (E8M0FNU or E4M3FN)');
  }
  const isFractionA = isFloatNamed(scaleA, FRACTION_SCALE);
  const isFractionB = isFloatNamed(scaleB, FRACTION_SCALE);
  if ((!isFractionA && !isFractionB) || (isFractionA === holdsFp4(a) && isFractionB === holdsFp4(b))) return;
  verifier.fail(
    `invalid combination of matrix and scale types: sourceA=${quoteType(a)}, scaleA=${quoteType(scaleA)}, ` +
      `sourceB=${quoteType(b)}, scaleB=${quoteType(scaleB)}`,
    {
      hint: `Scale both sources with ${EXPONENT_SCALE}, or each fp4 source with ${FRACTION_SCALE} and any other with ${EXPONENT_SCALE}.`,
    },
  );
}

const holdsFp4 = (type: Type): boolean => floatWidth(elementTypeOrSelf(type)) === 4;

const isFloatNamed = (type: Type, name: string): boolean => type.kind === 'float' && type.name === name;

const isScale = (type: Type): boolean => isFloatNamed(type, EXPONENT_SCALE) || isFloatNamed(type, FRACTION_SCALE);
