/** Matrix products of one warp, in which each lane holds a fragment of each matrix. */
import { integersOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { elementCount, isInteger } from '../../ir/type-queries';
import { BF16, F16, F32, F64, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag, unsignedAttribute } from '../common/operands';
import { elementWidth, type Ranked, ranked } from './type-queries';

const WARP_SIZE = 32;
/** A tensor core's tile is 8 by 8 by K. Each lane holds a quarter of K of each input, and two sums. */
const TILE_SIDE = 8;
const LANES_ALONG_K = 4;
const SUMS_PER_LANE = 2;

/** What the op's shape asks of one matrix. Sparsity stores one in `compression` of its elements and tiles. */
interface Fragment {
  readonly name: string;
  readonly type: Ranked;
  readonly elements: number;
  readonly tiles: number;
  readonly columns: number;
  readonly compression: number;
}

export function registerMma(dialect: DialectBuilder): void {
  dialect.op('nvgpu.mma.sync', { verify: (verifier) => verifyProduct(verifier, 1) });
  dialect.releases(16, 16).op('nvgpu.mma.sp.sync', { verify: verifySparseProduct });
  dialect.releases(17).op('nvgpu.mma.sp.sync', {
    verify(verifier) {
      if (unsignedAttribute(verifier.op, 'sparsitySelector', 0) > 1)
        verifier.fail('sparsity selector should be 0 or 1');
      verifySparseProduct(verifier);
    },
  });
}

function verifySparseProduct(verifier: Verifier): void {
  const { op } = verifier;

  if (ranked(op.operand('matrixA').type).element === F64) verifier.failPlain('f64 is not supported for sparse mode');
  verifyProduct(verifier, 2);
}

function verifyProduct(verifier: Verifier, compression: number): void {
  const { op } = verifier;
  const { element } = ranked(op.operand('matrixA').type);
  if (!isInputType(element)) {
    verifier.failPlain(`expected input data type (i4,i8,f16,bf16,tf32,f64) supported by ${op.name}`, {
      hint: element.kind === 'float' && element.name === 'tf32' ? 'Pass f32 operands and set tf32Enabled.' : undefined,
    });
  }
  const fragments = fragmentsOf(verifier, compression);
  for (const { name, type } of fragments) {
    if (type.shape.length !== 2) verifier.failPlain(`matrix${name} must be 2 dimensional vector`);
  }
  for (const fragment of fragments) {
    if (elementCount(fragment.type.shape) * WARP_SIZE !== Math.trunc(fragment.elements / fragment.compression)) {
      verifier.fail(`expected ${fragment.elements} warp-wide matrix ${fragment.name} elements`, shapeHint(fragment));
    }
  }
  if (hasFlag(op, 'tf32Enabled') && element !== F32) verifier.fail('expected tf32 tensor cores only for F32 operands');
  for (const fragment of fragments) {
    const { name, type, tiles, columns } = fragment;
    if (type.shape[0] !== rowsOf(fragment) || type.shape[1] !== columns) {
      verifier.fail(`expected matrix ${name} to be shaped (${tiles} x ${columns})`, shapeHint(fragment));
    }
  }
}

const isInputType = (type: Type): boolean =>
  type === F16 || type === BF16 || type === F32 || type === F64 || isInteger(type, 8) || isInteger(type, 4);

function fragmentsOf(verifier: Verifier, compression: number): Fragment[] {
  const { op } = verifier;
  const sizes = integersOf(op.attribute('mmaShape')) ?? notUnderstood();
  if (sizes.length < 3) verifier.fail(`expected mmaShape to hold m, n and k, but it has ${sizes.length} elements`);
  const [m, n, k] = sizes;
  const [a, b, c] = ['matrixA', 'matrixB', 'matrixC'].map((name) => ranked(op.operand(name).type));
  // A lane's share of a tile is one 32-bit register, or one f64.
  const columns = Math.ceil(32 / elementWidth(verifier, a));
  const mTiles = Math.trunc(m / TILE_SIDE);
  const nTiles = Math.trunc(n / TILE_SIDE);
  const kTiles = Math.trunc(k / (columns * LANES_ALONG_K));
  return [
    { name: 'A', type: a, elements: m * k, tiles: mTiles * kTiles, columns, compression },
    { name: 'B', type: b, elements: k * n, tiles: kTiles * nTiles, columns, compression: 1 },
    { name: 'C', type: c, elements: m * n, tiles: mTiles * nTiles, columns: SUMS_PER_LANE, compression: 1 },
  ];
}

const rowsOf = ({ tiles, compression }: Fragment): number => Math.trunc(tiles / compression);

function shapeHint(fragment: Fragment): { hint: string } {
  const wanted = `${rowsOf(fragment)}x${fragment.columns}`;
  return {
    hint: `With this mmaShape each lane holds ${wanted} elements, but the type is ${quoteType(fragment.type)}.`,
  };
}
