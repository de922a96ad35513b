/** What each amdgpu op asks of its chip. */

import { hasFlag } from '../dialects/common/operands';
import { byteSizeOf } from '../dialects/common/sizes';
import { integerOf } from '../ir/attribute-queries';
import type { Operation } from '../ir/operation';
import { printType } from '../ir/print';
import { bitWidth, elementCount, elementTypeOrSelf } from '../ir/type-queries';
import type { Type } from '../ir/types';
import { CHIP_FEATURES } from './chip-features';
import type { Chip } from './chips';

export interface Need {
  /** Completes "gfx906 has no …". */
  readonly what: string;
  isMetBy(chip: Chip): boolean;
  /** Whether to recommend the chip, where `isMetBy` also passes chips that we know nothing of. */
  isKnownOn?(chip: Chip): boolean;
  /** The least PTX version, times ten. */
  readonly ptx?: number;
  /** A sentence on what a chip without it offers. */
  insteadOn?(chip: Chip): string | undefined;
}

/** The most general first. */
export const needsOf = (op: Operation): Need[] => NEEDS.get(op.name)?.(op) ?? [];

const feature = (what: string, names: RegExp, insteadOn?: Need['insteadOn']): Need => ({
  what,
  isMetBy: ({ name }) => names.test(name),
  insteadOn,
});

const BUFFERS = feature('raw buffer ops that MLIR can lower', CHIP_FEATURES.buffers);
const TENSOR_DMA = feature('tensor DMA', CHIP_FEATURES.tensorDma);

const ROWS: readonly (readonly [mnemonics: string, needs: (op: Operation) => Need[]])[] = [
  ['dpp', dpp],
  ['raw_buffer_load raw_buffer_store raw_buffer_atomic_cmpswap', () => [BUFFERS]],
  ['raw_buffer_atomic_smax raw_buffer_atomic_umin', () => [BUFFERS]],
  ['raw_buffer_atomic_fadd', (op) => floatAtomic(op, 'add', CHIP_FEATURES.bufferAdd)],
  ['raw_buffer_atomic_fmax', (op) => floatAtomic(op, 'max', CHIP_FEATURES.bufferMax)],
  ['gather_to_lds', gather],
  ['transpose_load', () => [feature('transposing LDS load', CHIP_FEATURES.transposeLoad)]],
  ['permlane_swap', rowSwap],
  ['ext_packed_fp8', (op) => fp8Conversion(op.operands[0].type)],
  ['packed_trunc_2xfp8 packed_stoch_round_fp8', (op) => fp8Conversion(op.results[0].type)],
  ['scaled_ext_packed packed_scaled_trunc', () => [feature('scaled conversion', CHIP_FEATURES.scaledConversion)]],
  ['scaled_ext_packed_matrix', () => [feature('scaled matrix conversion', CHIP_FEATURES.scaledMatrixConversion)]],
  ['make_dma_base make_gather_dma_base make_dma_descriptor make_gather_dma_descriptor', () => [TENSOR_DMA]],
  ['tensor_load_to_lds tensor_store_from_lds', () => [TENSOR_DMA]],
  ['memory_counter_wait', tensorCounter],
  ['mfma', negation],
  ['wmma', subwordOffset],
];

const NEEDS = new Map<string, (op: Operation) => Need[]>(
  ROWS.flatMap(([mnemonics, needs]) => mnemonics.split(' ').map((each) => [`amdgpu.${each}`, needs] as const)),
);

function dpp(op: Operation): Need[] {
  const kind = op.enumKeyword('kind');
  if (!kind) return [];
  return [
    {
      what: `DPP ${kind}`,
      isMetBy: ({ dppKinds }) => dppKinds.includes(kind),
      insteadOn: ({ dppKinds }) => (dppKinds.length > 0 ? `It has ${dppKinds.join(', ')}.` : undefined),
    },
  ];
}

function floatAtomic(op: Operation, verb: string, chipsByType: Readonly<Record<string, RegExp>>): Need[] {
  const element = printType(elementTypeOrSelf(op.operand('value').type));
  if (!Object.hasOwn(chipsByType, element)) return [BUFFERS];
  const insteadOn = ({ name }: Chip): string => {
    const types = Object.keys(chipsByType).filter((type) => chipsByType[type].test(name));
    const others = types.length > 0 ? `It has one for ${types.join(', ')}. ` : '';
    return `${others}--amdgpu-emulate-atomics rewrites most missing atomics as compare-and-swap loops.`;
  };
  return [BUFFERS, feature(`buffer atomic ${verb} for ${element}`, chipsByType[element], insteadOn)];
}

function gather(op: Operation): Need[] {
  const any = feature('direct load to LDS', CHIP_FEATURES.gatherToLds);
  const transferred = op.attribute('transferType');
  const bytes = transferred?.kind === 'type-attr' ? packedBytes(transferred.value) : undefined;
  if (bytes !== 12 && bytes !== 16) return [any];
  const instead = (): string => 'It transfers 1, 2 or 4 bytes for each lane.';
  return [any, feature(`${bytes}-byte load to LDS`, CHIP_FEATURES.wideGatherToLds, instead)];
}

const packedBytes = (type: Type): number | undefined =>
  type.kind === 'vector' ? (elementCount(type.shape) * (bitWidth(type.element) ?? 0)) / 8 : byteSizeOf(type);

function rowSwap(op: Operation): Need[] {
  const length = integerOf(op.attribute('row_length'));
  return length === 16 || length === 32 ? [feature(`swap of ${length}-lane rows`, CHIP_FEATURES.rowSwap[length])] : [];
}

function fp8Conversion(type: Type): Need[] {
  const element = elementTypeOrSelf(type);
  if (element.kind !== 'float') return [];
  const { fnuzConversion, ocpConversion } = CHIP_FEATURES;
  const insteadOn = ({ name }: Chip): string | undefined => {
    if (fnuzConversion.test(name)) return 'It converts f8E4M3FNUZ and f8E5M2FNUZ.';
    return ocpConversion.test(name) ? 'It converts f8E4M3FN and f8E5M2.' : undefined;
  };
  return [
    feature(`${element.name} conversion`, element.name.endsWith('FNUZ') ? fnuzConversion : ocpConversion, insteadOn),
  ];
}

function tensorCounter(op: Operation): Need[] {
  return op.definition?.declares('tensor') && op.attribute('tensor') ? [TENSOR_DMA] : [];
}

function negation(op: Operation): Need[] {
  const isNegated = ['negateA', 'negateB', 'negateC'].some((flag) => hasFlag(op, flag));
  return isNegated ? [feature('MFMA that negates an operand', CHIP_FEATURES.negatedMfma)] : [];
}

function subwordOffset(op: Operation): Need[] {
  const isOffset = integerOf(op.attribute('subwordOffset'));
  return isOffset ? [feature('WMMA with a subwordOffset', CHIP_FEATURES.wmmaSubwordOffset)] : [];
}
