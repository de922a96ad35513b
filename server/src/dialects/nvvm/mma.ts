/** `mma.sync` and `mma.sp.sync`: which shapes each element type has, and the registers that each shape takes. */
import { printType } from '../../ir/print';
import { listsDiffer, typesOf } from '../../ir/type-queries';
import { F32, F64, I32, type Type } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { impliedPtxType } from './mma-syntax';
import {
  F16X2,
  type Fragment,
  geometry,
  holdsFragment,
  keyword,
  registersOf,
  resultType,
  shapeAttribute,
  structOf,
} from './queries';

export function registerMma(dialect: DialectBuilder): void {
  dialect.releases(15, 21).op('nvvm.mma.sync', { verify: verifyDense });
  dialect.releases(22).op('nvvm.mma.sync', {
    verify(verifier) {
      verifyDense(verifier, verifyAccumulatorsAgree);
      verifyLayouts(verifier);
    },
  });
  dialect.op('nvvm.mma.sp.sync', { verify: (verifier) => verifyVariant(verifier, SPARSE, verifyAccumulatorsAgree) });
}

interface Accumulators {
  readonly c: readonly Fragment[];
  readonly result: readonly Fragment[];
}

interface Variant extends Accumulators {
  readonly types: readonly string[];
  readonly m: number;
  readonly k: number;
  readonly a: Fragment;
  readonly b: Fragment;
}

const INT4 = ['s4', 'u4'];
const INT8 = ['s8', 'u8'];
const SMALL_FLOATS = ['e4m3', 'e5m2', 'e3m2', 'e2m3', 'e2m1'];

const either = (...fragments: Fragment[]): Accumulators => ({ c: fragments, result: fragments });
const HALF_OR_SINGLE = either([2, F16X2], [4, F32]);
const SINGLE: Accumulators = { c: HALF_OR_SINGLE.c, result: [[4, F32]] };
const INTEGER = either([4, I32]);

/** The m16n8 shapes. Each size is `k`, then the number of registers of A and of B. */
const m16 = (types: string[], register: Type, accumulators: Accumulators, ...sizes: number[][]): Variant[] =>
  sizes.map(([k, a, b]) => ({ types, m: 16, k, a: [a, register], b: [b, register], ...accumulators }));

const m8 = (types: string[], k: number, multiplicand: Fragment, accumulators: Accumulators): Variant => ({
  types,
  m: 8,
  k,
  a: multiplicand,
  b: multiplicand,
  ...accumulators,
});

const M8 = [
  m8(['f16'], 4, [2, F16X2], either([4, F16X2], [8, F32])),
  m8(['f64'], 4, [1, F64], either([2, F64])),
  m8(INT4, 32, [1, I32], either([2, I32])),
  m8(INT8, 16, [1, I32], either([2, I32])),
];

const DENSE = [
  ...m16(['tf32'], I32, SINGLE, [4, 2, 1], [8, 4, 2]),
  ...m16(['bf16'], I32, SINGLE, [8, 2, 1], [16, 4, 2]),
  ...m16(['f16'], F16X2, HALF_OR_SINGLE, [8, 2, 1], [16, 4, 2]),
  ...m16(INT8, I32, INTEGER, [16, 2, 1], [32, 4, 2]),
  ...m16(INT4, I32, INTEGER, [32, 2, 1], [64, 4, 2]),
  ...m16(['b1'], I32, INTEGER, [128, 2, 1], [256, 4, 2]),
  ...M8,
  m8(['b1'], 128, [1, I32], either([2, I32])),
];

const SPARSE = [
  ...m16(['tf32'], I32, SINGLE, [8, 2, 2], [16, 4, 4]),
  ...m16(['bf16'], I32, SINGLE, [16, 2, 2], [32, 4, 4]),
  ...m16(['f16'], F16X2, HALF_OR_SINGLE, [16, 2, 2], [32, 4, 4]),
  ...m16(INT8, I32, INTEGER, [32, 2, 2], [64, 4, 4]),
  ...m16(INT4, I32, INTEGER, [64, 2, 2], [128, 4, 4]),
  ...m16(SMALL_FLOATS, I32, HALF_OR_SINGLE, [64, 2, 2]),
  ...M8,
];

function verifyDense(verifier: Verifier, verifyM16?: Verify): void {
  verifyVariant(verifier, DENSE, verifyM16);
  const { op } = verifier;
  if (keyword(op, 'multiplicandAPtxType') === 'b1' && !hasFlag(op, 'b1Op')) verifier.fail('op requires b1Op attribute');
}

function verifyLayouts(verifier: Verifier): void {
  const { op } = verifier;
  const type = keyword(op, 'multiplicandAPtxType');
  const { m, n, k } = shapeAttribute(op);

  if ((m === 8 && type === 'f16') || (keyword(op, 'layoutA') === 'row' && keyword(op, 'layoutB') === 'col')) return;
  verifier.fail(
    `requires layoutA = #nvvm.mma_layout<row> and layoutB = #nvvm.mma_layout<col> for shape <${m}, ${n}, ${k}> ` +
      `with element types ${type} and ${keyword(op, 'multiplicandBPtxType')}. Only m8n8k4 with f16 supports other layouts.`,
  );
}

function verifyVariant(verifier: Verifier, table: readonly Variant[], verifyM16?: Verify): void {
  const { op } = verifier;
  const type = keyword(op, 'multiplicandAPtxType');
  const { m, n, k } = shapeAttribute(op);
  const result = resultType(op);
  const variants = table.filter(({ types }) => types.includes(type));
  const shapes = variants.map((variant) => geometry({ ...variant, n: 8 })).join(', ');
  const hint = shapes ? `The shapes for ${type} are ${shapes}.` : `No shape has ${type} multiplicands.`;
  if (m === 16) {
    if (!variants.some((variant) => variant.m === m)) {
      verifier.failPlain(`invalid shape or multiplicand type: ${type}`, { hint });
    }
    verifyM16?.(verifier);
  }
  const variant = variants.find((candidate) => candidate.m === m && n === 8 && candidate.k === k);
  if (!variant) verifier.fail(`unimplemented variant for MMA shape <${m}, ${n}, ${k}>`, { hint });

  verifyRegisters(verifier, 'A', [variant.a]);
  verifyRegisters(verifier, 'B', [variant.b]);
  verifyRegisters(verifier, 'C', variant.c);
  if (!variant.result.some((fragment) => holdsFragment(result, fragment))) {
    const expected = variant.result.map((fragment) => printType(structOf(fragment))).join(', ');
    verifier.fail(
      `Could not match allowed types for the result; expected one of ${expected} but got ${printType(result)}`,
    );
  }
  if ((INT4.includes(type) || INT8.includes(type)) && !hasFlag(op, 'intOverflowBehavior')) {
    verifier.fail('op requires intOverflowBehavior attribute');
  }
}

function verifyAccumulatorsAgree(verifier: Verifier): void {
  const { op } = verifier;
  const accumulator = op.optionalOperand('operandC');
  const cType = accumulator && impliedPtxType(accumulator.type, true);
  const dType = impliedPtxType(resultType(op), true);
  if (cType && dType && cType !== dType) {
    verifier.fail('ctype does not match dtype', { hint: `C holds ${cType} and the result ${dType}.` });
  }
}

function verifyRegisters(verifier: Verifier, matrix: string, allowed: readonly Fragment[]): void {
  const types = typesOf(verifier.op.operandGroup(`operand${matrix}`));
  if (allowed.some((fragment) => !listsDiffer(types, registersOf(fragment)))) return;
  const expected = allowed.map(([count, register]) => `${count}x${printType(register)}`).join(' ');
  verifier.fail(
    `Could not match types for the ${matrix} operands; expected one of ${expected} but got ${types.map(printType).join(', ')}`,
  );
}
