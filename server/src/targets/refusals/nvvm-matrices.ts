/** The matrix ops that the NVVM lowerings have no tensor core instruction for. */
import { integerOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { elementTypeOrSelf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import { ifKept } from './dead-code';
import type { Refusal } from './refusal';

/** Shapes are MxNxK. */
type Products = readonly { sources: string[]; sums: string[]; shapes: string[] }[];

const WMMA_SHAPES = ['16x16x16', '32x8x16', '8x32x16'];
const WMMA: Products = [
  { sources: ['f16'], sums: ['f16', 'f32'], shapes: WMMA_SHAPES },
  { sources: ['si8', 'ui8'], sums: ['i32'], shapes: WMMA_SHAPES },
  { sources: ['f32'], sums: ['f32'], shapes: ['16x16x8'] },
  { sources: ['f64'], sums: ['f64'], shapes: ['8x8x4'] },
];
const MMA_SYNC: Products = [
  { sources: ['f16'], sums: ['f16', 'f32'], shapes: ['16x8x8', '16x8x16', '8x8x4'] },
  { sources: ['f32'], sums: ['f32'], shapes: ['16x8x4', '16x8x8'] },
  { sources: ['f64'], sums: ['f64'], shapes: ['8x8x4'] },
  { sources: ['i8'], sums: ['i32'], shapes: ['16x8x16', '16x8x32', '8x8x16'] },
  { sources: ['i4'], sums: ['i32'], shapes: ['16x8x32', '16x8x64', '8x8x32'] },
];

const ELEMENTWISE_KINDS = ['addf', 'mulf', 'divf', 'maxf', 'minf'];

const offer = (products: Products): string =>
  `It has, as MxNxK: ${products
    .map(({ sources, sums, shapes }) => `${shapes.join(', ')} from ${sources.join(' or ')} to ${sums.join(' or ')}`)
    .join('; ')}.`;

const parametersOf = (type: Type) => (type.kind === 'dialect-type' && type.exact ? type.parameters : notUnderstood());
const elementOf = (type: Type): string => (type.exact ? printType(elementTypeOrSelf(type)) : notUnderstood());

function matrixOf(type: Type): { shape: readonly number[]; element: string; role: string } {
  const { shape, elementType, operand } = parametersOf(type);
  // The lowering takes a 32-bit integer of any signedness.
  const element = elementOf(elementType as Type).replace(/^[su]i32$/, 'i32');
  return { shape: shape as readonly number[], element, role: operand as string };
}

function refusedFragment(type: Type): string | false {
  const { shape, element, role } = matrixOf(type);
  const fits = (product: string): boolean => {
    const [m, n, k] = product.split('x');
    return shape.join() === (role === 'AOp' ? [m, k] : role === 'BOp' ? [k, n] : [m, n]).join();
  };
  const exists = WMMA.some(
    ({ sources, sums, shapes }) => (role === 'COp' ? sums : sources).includes(element) && shapes.some(fits),
  );
  return !exists && `of a ${shape.join('x')}x${element} "${role}" matrix`;
}

function refusedProduct(products: Products, shape: string, a: string, b: string, sum: string): string | false {
  const exists = products.some(
    ({ sources, sums, shapes }) => a === b && sources.includes(a) && sums.includes(sum) && shapes.includes(shape),
  );
  return !exists && `of shape ${shape} from ${a === b ? a : `${a} and ${b}`} to ${sum}`;
}

function refusedWmma(op: Operation): string | false {
  const [a, b, c] = op.operands.map(({ type }) => matrixOf(type));
  return refusedProduct(WMMA, [...c.shape, a.shape[1]].join('x'), a.element, b.element, c.element);
}

function refusedMmaSync(op: Operation): string | false {
  const [a, b, c] = op.operands.map(({ type }) => elementOf(type).replace(/^[su]i/, 'i'));
  return refusedProduct(MMA_SYNC, (integersOf(op.attribute('mmaShape')) ?? notUnderstood()).join('x'), a, b, c);
}

const WMMA_ROWS: readonly Omit<Refusal, 'pass'>[] = [
  {
    releases: [19],
    ops: ['gpu.subgroup_mma_load_matrix'],
    what: ifKept((op) => refusedFragment(op.results[0].type)),
    hint: offer(WMMA),
  },
  {
    releases: [19],
    ops: ['gpu.subgroup_mma_store_matrix'],
    what: (op) => refusedFragment(op.operands[0].type),
    hint: offer(WMMA),
  },
  { releases: [19], ops: ['gpu.subgroup_mma_compute'], what: ifKept(refusedWmma), hint: offer(WMMA) },
  {
    releases: [19],
    ops: ['gpu.subgroup_mma_elementwise'],
    what: ifKept((op) => {
      const kind = op.enumKeyword('opType');
      return kind !== undefined && !ELEMENTWISE_KINDS.includes(kind) && `of kind '${kind}'`;
    }),
    hint: `It has only ${ELEMENTWISE_KINDS.join(', ')}, and crashes on the rest. Subtract or negate with a 'mulf' by -1; for anything else, store the matrix and work on its elements.`,
  },
  {
    releases: [22],
    ops: ['gpu.subgroup_mma_elementwise'],
    what: ifKept((op) => {
      const kind = op.enumKeyword('opType');
      return (kind === 'maxf' || kind === 'minf') && matrixOf(op.results[0].type).element === 'f16' && `${kind} of f16`;
    }),
    isLeft: true,
    hint: 'It makes an invalid constant for pairs of f16. Use an f32 matrix, or store the matrix and work on its elements.',
  },
];

const NVGPU_ROWS: readonly Omit<Refusal, 'pass'>[] = [
  {
    releases: [19],
    ops: ['nvgpu.mma.sync'],
    what: ifKept(refusedMmaSync),
    hint: `${offer(MMA_SYNC)} For bf16, write 'nvvm.mma.sync'.`,
  },
  {
    releases: [19],
    ops: ['nvgpu.mma.sp.sync'],
    what: ifKept((op) => elementOf(op.operands[0].type) === 'bf16' && 'with bf16 elements'),
    hint: 'Use f16 elements.',
  },
  {
    releases: [19],
    ops: ['nvgpu.mma.sync', 'nvgpu.mma.sp.sync'],
    what: ifKept(
      (op) =>
        elementOf(op.operands[0].type) === 'f32' && !op.attribute('tf32Enabled') && "of f32 without 'tf32Enabled'",
    ),
    isLeft: true,
    hint: "Tensor cores multiply f32 only as tf32. Add 'tf32Enabled' if 10 bits of mantissa will do.",
  },
  {
    releases: [19],
    ops: ['nvgpu.ldmatrix'],
    what: ifKept((op) => {
      const tiles = integerOf(op.attribute('numTiles'));
      return tiles !== undefined && ![1, 2, 4].includes(tiles) && `of ${tiles} tiles`;
    }),
    hint: 'One instruction loads 1, 2 or 4 tiles. Split the load.',
  },
];

export const NVVM_MATRIX_REFUSALS: readonly Refusal[] = [
  ...WMMA_ROWS.map((row) => ({ ...row, pass: 'convert-gpu-to-nvvm' })),
  // This pass lowers its ops wherever they stand, and usually runs before kernels are outlined.
  ...NVGPU_ROWS.flatMap((row) =>
    (['device', 'host'] as const).map((side) => ({ ...row, side, pass: 'convert-nvgpu-to-nvvm' })),
  ),
];
