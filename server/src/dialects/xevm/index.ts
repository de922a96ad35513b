/** The xevm dialect: Intel GPU instructions at the level of LLVM. Its rules are the sizes that the hardware moves. */
import { booleanOf, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, elementTypeOrSelf } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { RegisterDialect } from '../builder';
import { unsignedAttribute, valueCount } from '../common/operands';
import { verifyTargetOptions } from '../common/targets';

type Sizes = readonly number[];

const SUBGROUP_SIZE = 16;
/** The bits in one row of a tile: at least a word, and at most a cache line. */
const [WORD, LINE] = [32, 512];

const listed = (sizes: Sizes): string =>
  sizes.length > 2 ? `${sizes.slice(0, -1).join(', ')}, or ${sizes.at(-1)}` : sizes.join(' or ');
const elementBits = (op: Operation): number => unsignedAttribute(op, 'elem_size_in_bits');

export const registerXevm: RegisterDialect = (everyRelease) => {
  const dialect = everyRelease.releases(22);
  dialect.attribute('xevm.addr_space', {});
  dialect.attribute('xevm.target', { verify: verifyTargetOptions });
  dialect.lacks('#xevm.target', 'The files in `linkFiles` must exist');
  dialect.op('xevm.blockload2d', { verify: verifyTileLoad });
  dialect.op('xevm.blockstore2d', { verify: verifyTileStore });
  dialect.op('xevm.blockprefetch2d', { verify: (verifier) => verifyTileWidth(verifier, [8, 16]) });
  dialect.op(['xevm.blockload', 'xevm.blockstore'], { verify: verifyRow });
  dialect.op('xevm.mma', {
    verify(verifier) {
      const { operands, results } = verifier.op;
      if (operands[2] && differ(operands[2].type, results[0].type))
        verifier.fail('type of C operand must match result type');
    },
  });
};

function requireOneOf(verifier: Verifier, name: string, sizes: Sizes): void {
  if (!sizes.includes(unsignedAttribute(verifier.op, name, 1)))
    verifier.fail(`expecting ${name} to be ${listed(sizes)}`);
}

function requireBetween(verifier: Verifier, name: string, least: number, most: number): void {
  const size = unsignedAttribute(verifier.op, name);
  if (size < least || size > most) verifier.fail(`expecting ${name} to be between ${least} and ${most}`);
}

function verifyRowBits(verifier: Verifier): void {
  requireOneOf(verifier, 'elem_size_in_bits', [8, 16, 32, 64]);
  const bits = elementBits(verifier.op);
  requireBetween(verifier, 'tile_width', Math.ceil(WORD / bits), LINE / bits);
}

function verifyTile(verifier: Verifier): void {
  const { op } = verifier;
  const [width, pitch] = ['base_width', 'base_pitch'].map((name) => {
    const source = verifier.definingOp(op.operandGroup(name)[0]);
    const isConstant = source?.name === 'arith.constant' || source?.name === 'llvm.mlir.constant';
    return (isConstant ? integerOf(source.attribute('value')) : undefined) ?? Number.NaN;
  });
  if (pitch < width) verifier.fail('4th operand (base pitch) should be >= 2nd operand (base width)');
  if (![8, 16, 32].includes(elementBits(op))) verifier.fail("expecting 'elem_size_in_bits' to be 8, 16, or 32");
  requireOneOf(verifier, 'tile_height', [1, 2, 4, 8, 16, 32]);
  requireOneOf(verifier, 'v_blocks', [1, 2, 4, 8]);
}

function verifyTileWidth(verifier: Verifier, widthsOfWords: Sizes): void {
  verifyTile(verifier);
  const bits = elementBits(verifier.op);
  const widths = { 8: [16, 32], 16: [16] }[bits] ?? widthsOfWords;
  if (!widths.includes(unsignedAttribute(verifier.op, 'tile_width')))
    verifier.fail(`tile_width for ${bits} bit elements should be equal to ${listed(widths)}`);
}

function verifyTileStore(verifier: Verifier): void {
  requireBetween(verifier, 'tile_height', 1, 8);
  verifyRowBits(verifier);
  if (unsignedAttribute(verifier.op, 'v_blocks', 1) !== 1) verifier.fail('expecting v_blocks to be 1');
  verifyTileWidth(verifier, [16]);
}

function verifyTileLoad(verifier: Verifier): void {
  const { op } = verifier;
  const bits = elementBits(op);
  const [width, height, blocks] = ['tile_width', 'tile_height', 'v_blocks'].map((name) => unsignedAttribute(op, name));
  const [isTransposed, isPacked] = ['transpose', 'pack_register'].map((name) => booleanOf(op.attribute(name)));
  const { type } = op.results[0];
  const resultBits = bitWidth(elementTypeOrSelf(type)) ?? notUnderstood();
  const [size, expected] = [
    valueCount(type) * resultBits,
    Math.floor((bits * width * height * blocks) / SUBGROUP_SIZE),
  ];
  if (size !== expected)
    verifier.fail(`result size of ${size} bits does not match the expected size of ${expected} bits`);
  if (isTransposed && isPacked) verifier.fail('transpose and pack_register are mutually exclusive');
  if (isTransposed) verifyTransposed(verifier, bits);
  else {
    if (isPacked) {
      requireOneOf(verifier, 'v_blocks', [1, 2, 4]);
      if (bits !== 8 && bits !== 16) verifier.fail('pack_register is only supported for 8 and 16 bit elements');
      requireBetween(verifier, 'tile_height', WORD / bits, 32);
      requireBetween(verifier, 'tile_width', WORD / bits, SUBGROUP_SIZE);
    } else {
      requireBetween(verifier, 'tile_height', 1, 32);
      verifyRowBits(verifier);
      requireOneOf(verifier, 'v_blocks', { 32: [1, 2], 64: [1] }[bits] ?? [1, 2, 4]);
    }
    if (width * blocks * bits > LINE)
      verifier.fail(`tile_width * v_blocks should be less than or equal to ${LINE / bits} for ${bits} bit elements`);
  }
  verifyTile(verifier);
  if ((bits === WORD || isPacked) && resultBits !== WORD) verifier.fail('expecting result element type to be 32 bits');
  if (isPacked && width !== SUBGROUP_SIZE)
    verifier.fail('tile_width when pack_register is true should be equal to subgroup size (16 elements)');
}

function verifyTransposed(verifier: Verifier, bits: number): void {
  requireOneOf(verifier, 'v_blocks', [1]);
  if (bits === WORD) {
    requireBetween(verifier, 'tile_height', 1, 32);
    requireBetween(verifier, 'tile_width', 1, 8);
  } else if (bits === 64) {
    if (unsignedAttribute(verifier.op, 'tile_height') !== 8)
      verifier.fail('expecting tile_height to be 8 for 64 bit elements');
    requireOneOf(verifier, 'tile_width', [1, 2, 4]);
  } else verifier.fail('transpose is only supported for 32 and 64 bit elements');
}

function verifyRow(verifier: Verifier): void {
  const { type } = verifier.op.results[0] ?? verifier.op.operands[1];
  if (type.kind !== 'vector') return;
  const isBytes = bitWidth(type.element) === 8;
  if (!(isBytes ? [2, 4, 8, 16] : [2, 4, 8]).includes(valueCount(type)))
    verifier.fail(
      `vector size must be ${isBytes ? '2, 4, 8 or 16 for 8-bit element type' : '2, 4 or 8 for element type > 8 bits'}`,
    );
}
