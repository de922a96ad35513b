/** What the lowering of `amdgpu` ops refuses. What the chip itself lacks is in `needs.ts`. */
import { heldType, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { stridesAndOffset } from '../../ir/strides';
import { bitWidth, elementCount, elementTypeOrSelf, shapeOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import { chipsOf } from '../op-targets';
import { ifKept } from './dead-code';
import type { Meeting, Refusal } from './refusal';

type Row = Pick<Refusal, 'releases' | 'hint'> & {
  readonly mnemonics: string;
  what(op: Operation, meeting: Meeting): string | undefined | false;
};

const BUFFER_OPS = ['load', 'store', 'atomic_fadd', 'atomic_fmax', 'atomic_smax', 'atomic_umin', 'atomic_cmpswap']
  .map((each) => `raw_buffer_${each}`)
  .join(' ');

/** The values of `chipset` for which each op has a pattern. Its default, gfx000, is none of them. */
const CHIPSETS: readonly (readonly [mnemonics: string, chipsets: RegExp])[] = [
  [BUFFER_OPS, /^gfx(9..|1...)$/],
  ['mfma', /^gfx9(0[89a-f]|[1-9].)$/],
  ['sparse_mfma', /^gfx9(4[2-9]|5.)$/],
  ['wmma', /^gfx1[12]..$/],
  ['gather_to_lds', /^gfx(9|10)..$/],
  ['memory_counter_wait', /^gfx(9..|1...)$/],
  ['ext_packed_fp8 packed_trunc_2xfp8 packed_stoch_round_fp8', /^gfx(9[45].|1[2-9]..)$/],
  ['scaled_mfma scaled_ext_packed packed_scaled_trunc transpose_load', /^gfx950$/],
  ['permlane_swap', /^gfx(95.|1...)$/],
  ['scaled_wmma scaled_ext_packed_matrix tensor_load_to_lds tensor_store_from_lds', /^gfx125.$/],
  ['make_dma_base make_gather_dma_base make_dma_descriptor make_gather_dma_descriptor', /^gfx125.$/],
];

const ROWS: readonly Row[] = [
  ...CHIPSETS.map(
    ([mnemonics, chipsets]): Row => ({
      mnemonics,
      releases: [19],
      what: (_, { pass: { options }, reader }) => {
        const { chipset } = options;
        if (chipset !== undefined && (chipsets.test(chipset) || !isChipset(chipset))) return false;
        // Where the target lacks the op too, or is this chipset, the chip's own warning says so.
        const targets = chipsOf(reader, { defaultTargets: [] });
        if (targets.some(({ name }) => !chipsets.test(name))) return false;
        return chipset === undefined ? 'without a chipset' : targets.length > 0 && `for chipset=${chipset}`;
      },
      hint: "The pass does not read the module's target. Name the chip in its chipset option.",
    }),
  ),
  {
    mnemonics: BUFFER_OPS,
    releases: [19],
    what: (op) => {
      const { type } = op.results[0] ?? op.operands[0];
      const bits = bitsOf(type);
      const isRefused = type.kind === 'vector' && (bits > 128 || (bits > 32 && bits % 32 !== 0));
      return isRefused && (bitWidth(type.element) ?? 0) % 8 === 0 && `of ${printType(type)}, which has ${bits} bits`;
    },
    hint: 'A buffer instruction moves up to 32 bits, or two, three or four whole words. Split the access.',
  },
  {
    mnemonics: `${BUFFER_OPS} fat_raw_buffer_cast`,
    releases: [19],
    what: (op) => {
      const type = op.operands.find(({ type }) => type.kind === 'memref')?.type;
      return type?.kind === 'memref' && type.shape && !stridesAndOffset(type) && 'on a layout that is not strided';
    },
    hint: 'Run --normalize-memrefs first, or give the memref a strided layout.',
  },
  {
    mnemonics: 'gather_to_lds',
    releases: [21],
    what: (op) => {
      const type = heldType(op.attribute('transferType'));
      const bytes = type ? Math.floor(bitsOf(type) / 8) : 0;
      return bytes > 0 && ![1, 2, 4, 12, 16].includes(bytes) && `of ${bytes} bytes for each lane`;
    },
    hint: 'Transfer 1, 2 or 4 bytes, or on gfx950 12 or 16.',
  },
  {
    mnemonics: 'transpose_load',
    releases: [21],
    what: (op) => {
      const element = elementTypeOrSelf(op.operands[0].type);
      return (bitWidth(element) ?? 8) < 8 && `from a memref of ${printType(element)}`;
    },
    hint: 'Load from a memref of i8. The result may keep its narrow elements.',
  },
  {
    mnemonics: 'transpose_load',
    releases: [21, 22],
    what: (_, { pass }) => pass.options.chipset?.startsWith('gfx125') && `for chipset=${pass.options.chipset}`,
    hint: 'The chip has such loads, but the pass only knows those of gfx950. Use a rocdl.ds.load.tr op.',
  },
  {
    mnemonics: 'mfma',
    releases: [21],
    what: (op) => {
      const isScaled = (integerOf(op.attribute('k')) ?? 0) * (integerOf(op.attribute('m')) ?? 0) === 2048;
      const isPermuted =
        integerOf(op.attribute('cbsz')) ||
        integerOf(op.attribute('abid')) ||
        (op.enumKeyword('blgp') ?? 'none') !== 'none';
      return isScaled && !!isPermuted && 'of this shape with cbsz, abid or blgp';
    },
    hint: 'The 16x16x128 and 32x32x64 instructions hold their element types in those fields. Leave them at their defaults.',
  },
];

export const AMDGPU_REFUSALS: readonly Refusal[] = ROWS.flatMap(({ mnemonics, ...row }): Refusal[] => {
  const ops = mnemonics.split(' ').map((each) => `amdgpu.${each}`);
  return [
    { ...row, ops, pass: 'convert-amdgpu-to-rocdl', side: 'device' },
    { ...row, ops, pass: 'convert-amdgpu-to-rocdl', side: 'host' },
    // This pass has the same patterns, but does not insist on them.
    { ...row, ops, pass: 'convert-gpu-to-rocdl', what: ifKept(row.what), isLeft: true },
  ];
});

const isChipset = (name: string): boolean => /^gfx\d+[\da-fA-F]{2}$/.test(name);

const bitsOf = (type: Type): number => elementCount(shapeOf(type) ?? []) * (bitWidth(elementTypeOrSelf(type)) ?? 0);
