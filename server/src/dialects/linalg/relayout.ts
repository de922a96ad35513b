/** The ops that cut a tensor into tiles or join it again: `pack`, `unpack` and the Winograd transforms. */
import { integerOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, shapesAreCompatible, typesOf } from '../../ir/type-queries';
import { DYNAMIC, tensorType } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { integerList, multiplySizes, printSizes, rankedTypeOf, type Shape } from '../common/shaped';
import { LLVM_MAIN } from '../llvm-main/release';
import { areDistinctDimensions } from './dimension-ops';
import { extentsOf, readsInputsWritesInits, tensorResultsOf } from './operands';

interface Leniency {
  /** The packed tensor may have more tiles than the plain one fills. */
  readonly allowsSpareTiles?: boolean;
  /** A tile's size may be an operand that holds the constant 0. */
  readonly allowsZeroOperands?: boolean;
}

const PACKINGS = ['linalg.pack', 'linalg.unpack'];

export function registerRelayouts(dialect: DialectBuilder): void {
  registerIndexListDirectives(dialect);
  dialect.op(PACKINGS, { inferredTypes: tensorResultsOf });
  registerPacking(dialect.releases(21, 21), { allowsSpareTiles: true });
  registerPacking(dialect.releases(22), {});
  registerPacking(dialect.releases(LLVM_MAIN), { allowsZeroOperands: true });
  dialect.releases(LLVM_MAIN).op(PACKINGS, {
    inferResults: ({ draft }) => typesOf(draft.operands.slice(1, 2)).filter(({ kind }) => kind !== 'memref'),
    accesses: readsInputsWritesInits,
  });
  dialect.op('linalg.winograd_filter_transform', { verify: verifyWinogradFilter });
  dialect.releases(21).op('linalg.winograd_input_transform', { verify: verifyWinogradInput });
  dialect.op('linalg.winograd_output_transform', { verify: verifyWinogradOutput });
}

function registerPacking(dialect: DialectBuilder, leniency: Leniency): void {
  dialect.op('linalg.pack', { verify: (verifier) => verifyPack(verifier, leniency) });
  dialect.op('linalg.unpack', { verify: (verifier) => void verifyTiling(verifier, 'dest', 'source', leniency) });
}

function constantOf(verifier: Verifier, use: Use | undefined): number {
  const source = use && verifier.definingOp(use);
  return (source?.definition?.hasTrait('ConstantLike') ? integerOf(source.attribute('value')) : undefined) ?? DYNAMIC;
}

/** Gives whether the tiles are known not to fill the plain tensor exactly. */
function verifyTiling(
  verifier: Verifier,
  plainName: string,
  packedName: string,
  { allowsSpareTiles, allowsZeroOperands }: Leniency,
): boolean {
  const { op } = verifier;
  const [plain, packed] = [rankedTypeOf(op.operand(plainName)), rankedTypeOf(op.operand(packedName))];
  const [tiles, tiled] = [integerList(op, 'static_inner_tiles'), integerList(op, 'inner_dims_pos')];
  const permutation = integersOf(op.attribute('outer_dims_perm')) ?? [];
  const operands = [...op.operandGroup('inner_tiles')];
  const sizes = tiles.map((tile) => (tile === DYNAMIC ? constantOf(verifier, operands.shift()) : tile));
  const rank = plain.shape.length;
  if ((allowsZeroOperands ? tiles : sizes).includes(0)) verifier.failPlain('invalid zero tile factor');
  if (!areDistinctDimensions(tiled, rank)) verifier.failPlain('invalid inner_dims_pos vector');
  if (!areDistinctDimensions(permutation, rank)) verifier.failPlain('invalid outer_dims_perm vector');
  if (permutation.length > 0 && permutation.length !== rank)
    verifier.failPlain('outer_dims_perm must be a permutation or empty');
  if (tiles.length > rank)
    verifier.failPlain(
      'tiling factors must be less than or equal to the input rank for pack or output rank for unpack',
    );
  if (tiles.length !== tiled.length) verifier.failPlain('tiling factors must equal the number of dimensions to tile');
  if (packed.shape.length !== rank + tiles.length) {
    verifier.failPlain(
      `packed rank != (unpacked rank + num tiling factors), got ${packed.shape.length} != ${rank + tiles.length}`,
    );
  }
  if (packed.shape.slice(rank).join() !== tiles.join()) {
    verifier.failPlain('mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type', {
      hint: `The packed shape must end in ${printSizes(tiles)}.`,
    });
  }
  const order = permutation.length > 0 ? permutation : [...plain.shape.keys()];
  const counts = order.map((dimension) => {
    const [size, tile] = [plain.shape[dimension], tiles[tiled.indexOf(dimension)] ?? 1];
    return size === DYNAMIC || tile === DYNAMIC ? DYNAMIC : Math.ceil(size / tile);
  });
  const expected = tensorType([...counts, ...tiles], plain.element);
  const hasRoom = counts.every((count, index) => count <= packed.shape[index] || packed.shape[index] === DYNAMIC);
  if (allowsSpareTiles && !hasRoom) {
    verifier.failPlain(
      `the shape of output is not large enough to hold the packed data. Expected at least ${quoteType(expected)}, got ${quoteType(packed)}`,
    );
  }
  if (!allowsSpareTiles && !shapesAreCompatible(expected.shape, packed.shape)) {
    verifier.failPlain(`expected ${quoteType(expected)} for the packed domain value, got ${quoteType(packed)}`, {
      since: hasRoom ? 22 : undefined,
    });
  }
  return tiled.some((dimension, index) => {
    const divisor = sizes[index] === DYNAMIC ? packed.shape[order.indexOf(dimension)] : sizes[index];
    return plain.shape[dimension] !== DYNAMIC && divisor !== DYNAMIC && plain.shape[dimension] % divisor > 0;
  });
}

function verifyPack(verifier: Verifier, leniency: Leniency): void {
  const { op } = verifier;
  const needsPadding = verifyTiling(verifier, 'source', 'dest', leniency);
  const [padding, { element }] = [op.optionalOperand('padding_value'), rankedTypeOf(op.operand('source'))];
  if (padding && differ(padding.type, element))
    verifier.fail(`expected padding_value has ${quoteType(element)} but got: ${quoteType(padding.type)}`);
  if (!padding && needsPadding) {
    verifier.fail(
      'invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set',
    );
  }
}

/** The algorithm F(m, r) makes `m` outputs with a filter of size `r`, from a tile of `m + r - 1` inputs. */
function winogradSizes(op: Operation): { m: number; r: number; tile: number } {
  const named = op.enumKeyword('fmr')?.split('_').slice(1).map(Number);
  const [m, r] = named ?? ['m', 'r'].map((name) => integerOf(op.attribute(name)) ?? notUnderstood());
  return { m, r, tile: m + r - 1 };
}

function expectOutput(verifier: Verifier, expected: Shape): void {
  if (shapesAreCompatible(expected, extentsOf(verifier.op.operand('output')))) return;
  verifier.fail('the output shape is not expected', { hint: `It must be ${printSizes(expected)}.` });
}

function verifyWinogradFilter(verifier: Verifier): void {
  const { r, tile } = winogradSizes(verifier.op);
  const [filters, height, width, channels] = extentsOf(verifier.op.operands[0]);
  const tiles = Object.entries({ height, width }).map(([axis, size]) =>
    size === r ? tile : size === 1 ? 1 : verifier.fail(`expect filter ${axis} either equals to r or 1`),
  );
  if (height === 1 && width === 1) verifier.fail('expect either filter height or width equals to r');
  expectOutput(verifier, [...tiles, channels, filters]);
}

function verifyWinogradInput(verifier: Verifier): void {
  const { m, r, tile } = winogradSizes(verifier.op);
  const [[batch, height, width, channels], output] = verifier.op.operands.map(extentsOf);
  const [rows, columns] = [height, width].map((size, axis) => {
    if (size === DYNAMIC) return [tile, DYNAMIC];
    return output[axis] === 1 ? [1, size] : [tile, Math.trunc((size - r + 1) / m)];
  });
  expectOutput(verifier, [rows[0], columns[0], rows[1], columns[1], batch, channels]);
}

function verifyWinogradOutput(verifier: Verifier): void {
  const { m, tile } = winogradSizes(verifier.op);
  const value = extentsOf(verifier.op.operands[0]);
  const sizes = ['height', 'width'].map((name, axis) => {
    const [size, count] = [value[axis], value[axis + 2]];
    if (size === DYNAMIC || count === DYNAMIC) return DYNAMIC;
    if (size !== 1 && size !== tile) verifier.fail(`expect input ${name} equals to input tile size`);
    return multiplySizes(size === 1 ? 1 : m, count);
  });
  expectOutput(verifier, [value[4], ...sizes, value[5]]);
}
