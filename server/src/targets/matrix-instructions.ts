/**
 * The matrix instructions of each AMD chip. Sources: LLVM 22's `AMDGPUToROCDL.cpp`, narrowed to what `llc` 22 selects
 * for the chip: the lowering also lets through shapes that later chips dropped.
 */
import { integerOf } from '../ir/attribute-queries';
import type { Operation } from '../ir/operation';
import { elementCount, elementTypeOrSelf } from '../ir/type-queries';
import type { Type } from '../ir/types';
import { countOf, gfx1250Layout, type LaneLayout, mfmaLayout, rdna3Layout, rdna4Layout } from './lane-layouts';

export interface MatrixInstruction {
  readonly op: string;
  /** `MxNxK`, then `*B` where it multiplies B blocks at once. */
  readonly shape: string;
  /** The element types that A and B may each have. `xf32` is `f32` with `reducePrecision`. */
  readonly sources: readonly string[];
  readonly result: string;
  /** How many values of A a lane holds, for each wave size. Undefined where the verifier checks that. */
  readonly lengths: readonly number[] | undefined;
  readonly chips: readonly string[];
}

const CDNA1 = ['gfx908'];
const CDNA2 = ['gfx90a'];
const CDNA3 = ['gfx940', 'gfx941', 'gfx942'];
const CDNA4 = ['gfx950'];
const FROM_CDNA3 = [...CDNA3, ...CDNA4, 'gfx9-4-generic'];
const FROM_CDNA2 = [...CDNA2, ...FROM_CDNA3];
const CDNA = [...CDNA1, ...FROM_CDNA2];
const RDNA3 = 'gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx11-generic'.split(' ');
const RDNA4 = ['gfx1200', 'gfx1201', 'gfx12-generic'];
const GFX125 = ['gfx1250', 'gfx1251'];

const FNUZ = 'f8E4M3FNUZ f8E5M2FNUZ';
const OCP = 'f8E4M3FN f8E5M2';
const SMALL = `${OCP} f6E2M3FN f6E3M2FN f4E2M1FN`;
const HALF_SHAPES = '32x32x8 16x16x16 32x32x4*2 16x16x4*4 4x4x4*16';

type Row = readonly [sources: string, results: string, shapes: string, chips: readonly string[], lengths?: number[]];

const ROWS: Readonly<Record<string, readonly Row[]>> = {
  'amdgpu.mfma': [
    ['f32', 'f32', '32x32x2 16x16x4 32x32x1*2 16x16x1*4 4x4x1*16', CDNA],
    ['xf32', 'f32', '32x32x4 16x16x8', CDNA3],
    ['f64', 'f64', '16x16x4 4x4x4*4', FROM_CDNA2],
    ['f16', 'f32', HALF_SHAPES, CDNA],
    ['f16', 'f32', '32x32x16 16x16x32', CDNA4],
    ['bf16', 'f32', '32x32x4 16x16x8 32x32x2*2 16x16x2*4 4x4x2*16', [...CDNA1, ...CDNA2]],
    ['bf16', 'f32', HALF_SHAPES, FROM_CDNA2],
    ['bf16', 'f32', '32x32x16 16x16x32', CDNA4],
    ['i8', 'i32', '32x32x8 16x16x16', [...CDNA1, ...CDNA2]],
    ['i8', 'i32', '32x32x16 16x16x32', FROM_CDNA3],
    ['i8', 'i32', '32x32x32 16x16x64', CDNA4],
    ['i8', 'i32', '32x32x4*2 16x16x4*4 4x4x4*16', CDNA],
    [FNUZ, 'f32', '32x32x16 16x16x32', CDNA3],
    [OCP, 'f32', '32x32x16 16x16x32', CDNA4],
    [SMALL, 'f32', '32x32x64 16x16x128', CDNA4],
  ],
  'amdgpu.scaled_mfma': [[SMALL, 'f32', '32x32x64 16x16x128', CDNA4]],
  'amdgpu.sparse_mfma': [
    ['f16', 'f32', '32x32x16 16x16x32', FROM_CDNA3],
    ['f16', 'f32', '32x32x32 16x16x64', CDNA4],
    ['bf16', 'f32', '32x32x16 16x16x32', FROM_CDNA3],
    ['bf16', 'f32', '32x32x32 16x16x64', CDNA4],
    ['i8', 'i32', '32x32x32 16x16x64', FROM_CDNA3],
    ['i8', 'i32', '32x32x64 16x16x128', CDNA4],
    [FNUZ, 'f32', '32x32x32 16x16x64', CDNA3],
    [OCP, 'f32', '32x32x32 16x16x64 32x32x64 16x16x128', CDNA4],
  ],
  'amdgpu.wmma': [
    ['f16', 'f32 f16', '16x16x16', RDNA3, [16]],
    ['bf16', 'f32 bf16', '16x16x16', RDNA3, [16]],
    ['i8', 'i32', '16x16x16', RDNA3, [16]],
    ['i4', 'i32', '16x16x16', RDNA3, [16]],
    ['f16', 'f32 f16', '16x16x16', RDNA4, [8, 4]],
    ['bf16', 'f32 bf16', '16x16x16', RDNA4, [8, 4]],
    ['i8', 'i32', '16x16x16', RDNA4, [8, 4]],
    ['i4', 'i32', '16x16x16', RDNA4, [8, 4]],
    ['i4', 'i32', '16x16x32', RDNA4, [16, 8]],
    [OCP, 'f32', '16x16x16', RDNA4, [8, 4]],
    ['f32', 'f32', '16x16x4', GFX125, [2]],
    ['f16', 'f32 f16', '16x16x32', GFX125, [16]],
    ['bf16', 'f32 bf16', '16x16x32', GFX125, [16]],
    ['i8', 'i32', '16x16x64', GFX125, [32]],
    [OCP, 'f32 f16', '16x16x64', GFX125, [32]],
    [OCP, 'f32 f16', '16x16x128', GFX125, [64]],
  ],
  'amdgpu.scaled_wmma': [[SMALL, 'f32', '16x16x128 32x16x128', GFX125]],
};

export const MATRIX_OPS: readonly string[] = Object.keys(ROWS);

export const MATRIX_INSTRUCTIONS: readonly MatrixInstruction[] = MATRIX_OPS.flatMap((op) =>
  ROWS[op].flatMap(([sources, results, shapes, chips, lengths]) =>
    results
      .split(' ')
      .flatMap((result) =>
        shapes.split(' ').map((shape) => ({ op, shape, sources: sources.split(' '), result, lengths, chips })),
      ),
  ),
);

/** What one of `MATRIX_OPS` asks for, in the table's terms. */
export interface MatrixProduct {
  readonly op: string;
  /** Undefined for a `wmma` before LLVM 22, which spells none. */
  readonly shape: string | undefined;
  readonly a: string;
  readonly b: string;
  readonly result: string;
  readonly length: number;
}

/** For a valid op. Undefined where an element type is not known. */
export function matrixProductOf(op: Operation): MatrixProduct | undefined {
  const source = op.operand('sourceA').type;
  const length = source.kind === 'vector' ? elementCount(source.shape) : 1;
  const isReduced = length > 1 && op.attribute('reducePrecision') !== undefined;
  const a = sourceName(source, isReduced);
  const b = sourceName(op.operand('sourceB').type, isReduced);
  const result = elementName(op.operand('destC').type);
  return a && b && result ? { op: op.name, shape: shapeOf(op), a, b, result, length } : undefined;
}

/** The names of the chips that have an instruction for it. */
export const chipsWithProduct = ({ op, shape, a, b, result, length }: MatrixProduct): string[] =>
  MATRIX_INSTRUCTIONS.filter(
    (each) =>
      each.op === op &&
      (shape === undefined || each.shape === shape) &&
      each.result === result &&
      each.sources.includes(a) &&
      each.sources.includes(b) &&
      (each.lengths?.includes(length) ?? true),
  ).flatMap(({ chips }) => chips);

/**
 * For a product with a shape, of which a lane holds `results` values. `half` is a `wmma`'s `subwordOffset`. Undefined
 * for sparse and scaled products, and floats of under 8 bits.
 */
export function laneLayoutOf(product: MatrixProduct, results: number, half: number): LaneLayout | undefined {
  const [m, n, k, blocks = 1] = (product.shape ?? '').split(/[x*]/).map(Number);
  const [sourceBits, otherBits, resultBits] = [product.a, product.b, product.result].map((name) =>
    Number(/\d+/.exec(name)?.[0]),
  );
  const chips = chipsWithProduct(product);
  const isOn = (family: readonly string[]): boolean => family.some((name) => chips.includes(name));
  if (product.op === 'amdgpu.mfma') {
    const layout = mfmaLayout({ m, n, k, blocks }, resultBits);
    if (isOn([...CDNA1, ...CDNA2, ...CDNA3])) return layout;
    return isOn(CDNA4) && Math.min(sourceBits, otherBits) >= 8 ? { ...layout, mayReorderK: true } : undefined;
  }
  if (product.op !== 'amdgpu.wmma') return undefined;
  if (isOn(GFX125)) return gfx1250Layout(k);
  const layouts = [32, 64].flatMap((lanes) => [
    ...(isOn(RDNA3) ? [rdna3Layout(lanes, resultBits, half)] : []),
    ...(isOn(RDNA4) ? [rdna4Layout(lanes, k, sourceBits)] : []),
  ]);
  // The lengths of the vectors tell the wave size.
  return layouts.find(({ A, C }) => countOf(A.element) === product.length && countOf(C.element) === results);
}

function shapeOf(op: Operation): string | undefined {
  if (!op.definition?.declares('k')) return undefined;
  const [m, n, k, blocks = 1] = ['m', 'n', 'k', 'blocks'].map((name) => integerOf(op.attribute(name)));
  return `${m}x${n}x${k}${blocks !== 1 && op.definition.declares('blocks') ? `*${blocks}` : ''}`;
}

/** An `i32` or `i64` source stands for the `i8` values packed into it. */
function sourceName(type: Type, isReduced: boolean): string | undefined {
  const name = elementName(type);
  if (name === 'i32' || name === 'i64') return 'i8';
  return isReduced && name === 'f32' ? 'xf32' : name;
}

function elementName(type: Type): string | undefined {
  const element = elementTypeOrSelf(type);
  if (element.kind === 'integer') return `i${element.width}`;
  return element.kind === 'float' ? element.name : undefined;
}
