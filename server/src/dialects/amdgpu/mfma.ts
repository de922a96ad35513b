/** The matrix fused multiply-add (MFMA) instructions of CDNA chips, dense and sparse. */
import { quoteType } from '../../ir/print';
import { differ, elementTypeOrSelf, isInteger } from '../../ir/type-queries';
import { F64, I8, I16, type Type } from '../../ir/types';
import type { ReportOptions, Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { floatWidth, hasFlag, unsignedAttribute, valueCount } from '../common/operands';
import { matrixShapeOf, quoteResized } from './matrix-shape';

const WAVE_LANES = 64;
const NEGATION_FLAGS = ['negateA', 'negateB', 'negateC'];

export function registerMfma(dialect: DialectBuilder): void {
  dialect.releases(16, 16).op('amdgpu.mfma', { verify: verifyMfma });
  dialect.releases(17, 20).op('amdgpu.mfma', { verify: withMixedSources('f8', 'f8 elements') });
  dialect
    .releases(21)
    .op('amdgpu.mfma', { verify: withMixedSources('small-float', 'small-float elements if one does') });
  dialect.op('amdgpu.sparse_mfma', { verify: verifySparseMfma });
}

function verifyMfma(verifier: Verifier): void {
  const { op } = verifier;
  const source = op.operand('sourceA').type;
  const destination = op.operand('destC').type;

  verifyLaneShares(verifier, source, destination);

  const cbsz = unsignedAttribute(op, 'cbsz', 0);
  const isDouble = elementTypeOrSelf(destination) === F64;
  if (isDouble && (op.enumKeyword('blgp') ?? 'none') !== 'none') {
    verifier.fail('double-precision ops do not support permuting lanes of B', { hint: 'blgp must be none.' });
  }
  if (isDouble && cbsz !== 0) {
    verifier.fail('double-precision ops do not support permuting lanes of A', { hint: 'cbsz must be 0.' });
  }
  const abid = unsignedAttribute(op, 'abid', 0);
  const blockCount = (1 << cbsz) >>> 0;
  if (abid >= blockCount) {
    verifier.fail('block ID for permuting A (abid) must be below 2 ** cbsz', {
      hint: `With cbsz = ${cbsz}, abid is at most ${blockCount - 1}, not ${abid}.`,
    });
  }
  if (!isDouble && NEGATION_FLAGS.some((flag) => hasFlag(op, flag))) {
    verifier.fail('negation flags only available for double-precision operations');
  }
}

/** Sources of the narrowest floats may differ in element type. `family` and `elements` name those in messages. */
function withMixedSources(family: string, elements: string): Verify {
  return (verifier) => {
    const a = verifier.op.operand('sourceA').type;
    const b = verifier.op.operand('sourceB').type;
    const expect = (what: string): never => verifier.fail(`expected both ${what}`, bothSources(a, b));
    if (isSmallFloat(a)) {
      if (!isSmallFloat(b)) expect(`source operands to have ${elements}`);
      if (valueCount(a) !== valueCount(b)) expect(`${family} source vectors to have the same length`);
    } else if (differ(a, b)) expect(`non-${family} source operand types to match exactly`);
    verifyMfma(verifier);
  };
}

function verifySparseMfma(verifier: Verifier): void {
  const { op } = verifier;
  const sparse = op.operand('sourceA').type;
  const dense = op.operand('sourceB').type;
  if (valueCount(dense) !== 2 * valueCount(sparse)) {
    verifier.fail(
      'expected dense source operand to have exactly double the number of elements of the sparse source operand',
      bothSources(sparse, dense),
    );
  }
  const element = elementTypeOrSelf(sparse);
  const denseElement = elementTypeOrSelf(dense);
  if (differ(element, denseElement) && !(floatWidth(element) === 8 && floatWidth(denseElement) === 8)) {
    verifier.fail('expected source operands to have the same element type', bothSources(sparse, dense));
  }
  verifySparseIndices(verifier, floatWidth(element) === 8 || isInteger(element, 8));
  verifyLaneShares(verifier, dense, op.operand('destC').type);
}

/** The index register holds two sets of indices for 8-bit data and four for 16-bit data; `abid` picks one. */
function verifySparseIndices(verifier: Verifier, hasByteElements: boolean): void {
  const { op } = verifier;
  const [dataBits, sets, setType] = hasByteElements ? [8, 2, I16] : [16, 4, I8];
  if (unsignedAttribute(op, 'cbsz', 0) === 0 && unsignedAttribute(op, 'abid', 0) >= sets) {
    verifier.fail(`ABID must be ${hasByteElements ? '0 or 1' : 'between 0 and 3'} for ${dataBits}-bit source data`);
  }
  const { type } = op.operand('sparseIdx');
  if (valueCount(type) !== sets || !isInteger(elementTypeOrSelf(type), setType.width)) {
    const expected = `vector<${sets}xi${setType.width}>`;
    verifier.fail(`expected ${expected} sparse indices for ${dataBits}-bit source data, but got ${quoteType(type)}`);
  }
}

/** A wave spreads each matrix evenly over its lanes. */
function verifyLaneShares(verifier: Verifier, source: Type, destination: Type): void {
  const { m, n, k } = matrixShapeOf(verifier.op);
  const blocks = unsignedAttribute(verifier.op, 'blocks', 1);
  const verifyShare = (role: 'source' | 'result', type: Type, packing: number, columns: number): void => {
    const expected = Math.floor((Math.imul(m * columns, blocks) >>> 0) / WAVE_LANES);
    const found = valueCount(type) * packing;
    if (found === expected) return;
    const spread = `${blocks === 1 ? 'One' : `${blocks} blocks of a`} ${m}x${columns} matrix over ${WAVE_LANES} lanes`;
    const remedy =
      expected === 0 ? 'check the shape and blocks' : `use ${quoteResized(packing === 1 ? type : I8, expected)}`;
    verifier.fail(`expected ${expected} ${role} values for this operation but got ${found}`, {
      hint: `${spread} is ${expected} for each lane: ${remedy}.`,
    });
  };
  verifyShare('source', source, packedBytes(elementTypeOrSelf(source)), k);
  verifyShare('result', destination, 1, n);
}

/** An `i32` or `i64` source stands for the `i8` values packed into it. */
const packedBytes = (element: Type): number => (isInteger(element, 32) ? 4 : isInteger(element, 64) ? 8 : 1);

function isSmallFloat(type: Type): boolean {
  const width = floatWidth(elementTypeOrSelf(type));
  return width > 0 && width <= 8;
}

const bothSources = (a: Type, b: Type): ReportOptions => ({
  hint: `The sources are ${quoteType(a)} and ${quoteType(b)}.`,
});
