/** Matrix products of a warpgroup (wgmma), and their accumulators. */
import { printType, quoteType } from '../../ir/print';
import { differ, isInteger } from '../../ir/type-queries';
import { BF16, F16, F32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { describedMemRef, parameterOf, type Ranked, ranked } from './type-queries';

const ROWS_PER_INSTRUCTION = 64;
const MOST_COLUMNS = 256;
const COLUMNS_HINT = `N is a multiple of 8 up to ${MOST_COLUMNS}; for i8 and i1, a multiple of 16 past 32.`;

/** The accumulator types of each family of inputs. Both inputs are of one family. */
const ACCUMULATORS: ReadonlyMap<string, readonly string[]> = new Map([
  ['f16', ['f32', 'f16']],
  ['bf16', ['f32', 'f16']],
  ['f8', ['f32', 'f16']],
  ['tf32', ['f32']],
  ['i16', ['i32']],
  ['i1', ['i32']],
]);

export function registerWarpgroups(dialect: DialectBuilder): void {
  dialect.op('nvgpu.warpgroup.mma', { verify: verifyProduct });
  dialect.op('nvgpu.warpgroup.mma.store', { verify: verifyStore });
  dialect.op('nvgpu.warpgroup.mma.init.accumulator', { verify: verifyInitAccumulator });
}

const fragmentOf = (accumulator: Type): Ranked => ranked(parameterOf(accumulator, 'fragmented') as Type);

/** In all its digits, as `mlir-opt` prints a dynamic size. */
const sizeText = (size: number): string => String(BigInt(size));

function verifyProduct(verifier: Verifier): void {
  const { op } = verifier;
  if (hasFlag(op, 'transposeA') && !hasFlag(op, 'transposeB')) {
    verifier.fail('supports non-transpose A (Row Major) and transpose B (Column Major) for the time being ');
  }
  const a = describedMemRef(op.operand('descriptorA').type);
  const b = describedMemRef(op.operand('descriptorB').type);
  const c = fragmentOf(op.operand('matrixC').type);
  if (differ(c, fragmentOf(op.result('matrixD').type))) verifier.fail('type of matrix C and matrix D must be the same');
  verifyShapes(verifier, a.shape, b.shape, c.shape);

  const family = familyOf(a.element);
  const formula = (): string => `${quoteType(c.element)} += ${quoteType(a.element)} * ${quoteType(b.element)}`;
  if (family !== familyOf(b.element) || !ACCUMULATORS.get(family)?.includes(familyOf(c.element))) {
    verifier.fail(`${formula()}, it is not supported.`);
  }
  if (!supportsColumns(a.element, b.shape[1])) {
    verifier.fail(`has input type ${quoteType(b)} n is set to ${sizeText(b.shape[1])}, it is not supported`, {
      hint: family === 'i16' ? 'No N is supported for i16.' : COLUMNS_HINT,
    });
  }
  if (c.element !== F32 && a.element !== F16 && a.element !== BF16) {
    verifier.fail(`hit a limitation: ${formula()}, it is not supported yet`);
  }
}

function verifyShapes(verifier: Verifier, a: readonly number[], b: readonly number[], c: readonly number[]): void {
  if (a.length !== 2 || b.length !== 2 || c.length !== 2) {
    verifier.fail('has matrices A, B, C and D, they must be 2 dimensional');
  }
  if (a[1] !== b[0]) verifier.fail(`2nd dim matrix-A (${sizeText(a[1])})!= 1st dim matrix-B (${sizeText(b[0])} )`);
  if (a[0] !== c[0]) verifier.fail(`1st dim matrix-A ( ${sizeText(a[0])} )!= 1st dim matrix-C ( ${c[0]} )`);
  if (b[1] !== c[1]) verifier.fail(`2nd dim matrix-B ( ${sizeText(b[1])} ) != 2nd dim matrix-C ( ${c[1]} )`);
}

/** Signedness does not count, and the two 8-bit floats of the hardware mix. */
function familyOf(type: Type): string {
  if (type.kind === 'integer') return `i${type.width}`;
  const name = type.kind === 'float' ? type.name : printType(type);
  return name === 'f8E5M2' || name === 'f8E4M3FN' ? 'f8' : name;
}

function supportsColumns(element: Type, columns: number): boolean {
  if (columns < 8 || columns > MOST_COLUMNS || columns % 8 !== 0) return false;
  if (isInteger(element, 8) || isInteger(element, 1)) return columns <= 32 || columns % 16 === 0;
  return element === F32 || (element.kind === 'float' && ACCUMULATORS.has(familyOf(element)));
}

function verifyStore(verifier: Verifier): void {
  const { op } = verifier;
  const fragment = fragmentOf(op.operand('matrixD').type);
  if (fragment.element !== F32) verifier.fail('hit a limitation: only f32 results for the time being');
  const [rows, columns] = matrixSizes(verifier, fragment);
  const stored = matrixSizes(verifier, ranked(op.operand('dstMemref').type));
  if (rows !== stored[0] || columns !== stored[1]) {
    verifier.fail(
      `results [${quoteType(fragment)}][${columns}] values. However, destination ` +
        `memref[${sizeText(stored[0])}][${sizeText(stored[1])}]  does not have same size as results`,
    );
  }
}

function verifyInitAccumulator(verifier: Verifier): void {
  const fragment = fragmentOf(verifier.op.result('matrixC').type);
  const [rows, columns] = fragment.shape;
  if (columns !== undefined && rows % ROWS_PER_INSTRUCTION === 0 && supportsColumns(fragment.element, columns)) return;
  verifier.fail(
    `has type ${quoteType(fragment)}. It does not fit into warp-group level (wgmma) matrix multiplication ` +
      'instruction (or not supported yet)',
    {
      hint: `The type is MxN of f32, tf32, f16, bf16, f8E5M2, f8E4M3FN, i8 or i1. M is a multiple of ${ROWS_PER_INSTRUCTION}. ${COLUMNS_HINT}`,
    },
  );
}

function matrixSizes(verifier: Verifier, type: Ranked): readonly number[] {
  return type.shape.length >= 2
    ? type.shape
    : verifier.fail(`expected a 2 dimensional type, but got ${quoteType(type)}`);
}
