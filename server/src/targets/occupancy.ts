/**
 * How many blocks one SM or CU holds at a time, leaving registers aside. Sources: `cuda/__device/arch_traits.h` of
 * CCCL, and LLVM's `AMDGPUBaseInfo.cpp` with the occupancy that `llc` 22 prints.
 */
import type { Chip } from './chips';

export interface Multiprocessor {
  /** What the vendor calls it. */
  readonly name: string;
  readonly waves: number;
  readonly blocks: number;
  readonly bytes: number;
  /** The bytes that the system takes for each block. */
  readonly reserved: number;
}

export interface Occupancy {
  readonly blocks: number;
  /** Each allows no more than `blocks`. */
  readonly limits: readonly ('workgroup memory' | 'threads' | 'the block limit')[];
}

/** Chips, name, waves, blocks, workgroup memory in KiB, KiB reserved for each block. */
const ROWS: readonly (readonly [RegExp, string, number, number, number, number])[] = [
  [/^sm_70$/, 'SM', 64, 32, 96, 0],
  [/^sm_75$/, 'SM', 32, 16, 64, 0],
  [/^sm_80$/, 'SM', 64, 32, 164, 1],
  [/^sm_8[68]$/, 'SM', 48, 16, 100, 1],
  [/^sm_87$/, 'SM', 48, 16, 164, 1],
  [/^sm_(89|12[01])[af]?$/, 'SM', 48, 24, 100, 1],
  [/^sm_(90|10[03])[af]?$/, 'SM', 64, 32, 228, 1],
  [/^sm_110[af]?$/, 'SM', 48, 24, 228, 1],
  [/^gfx90[68]$/, 'CU', 40, 16, 64, 0],
  [/^gfx9(0a|4[012])$/, 'CU', 32, 16, 64, 0],
  [/^gfx950$/, 'CU', 32, 16, 160, 0],
  [/^gfx101\d$/, 'CU pair', 80, 32, 128, 0],
  [/^gfx1(03|10|15|20)\d$/, 'CU pair', 64, 32, 128, 0],
  [/^gfx1250$/, 'CU', 64, 16, 320, 0],
];

export function multiprocessorOf(chip: Chip): Multiprocessor | undefined {
  const row = ROWS.find(([chips]) => chips.test(chip.name));
  if (!row) return undefined;
  const [, name, waves, blocks, memory, reserved] = row;
  return { name, waves, blocks, bytes: memory * 1024, reserved: reserved * 1024 };
}

/** For blocks of this many waves and bytes. */
export function occupancyOf(chip: Chip, unit: Multiprocessor, waves: number, bytes: number): Occupancy {
  const isTooLarge = bytes > (chip.workgroupMemory.total ?? unit.bytes);
  const allowed = [
    ['workgroup memory', isTooLarge ? 0 : unit.bytes / (bytes + unit.reserved)],
    ['threads', unit.waves / waves],
    // AMD's limit is on barriers, and a single wave needs none.
    ['the block limit', chip.vendor === 'AMD' && waves === 1 ? Number.POSITIVE_INFINITY : unit.blocks],
  ] as const;
  const blocks = Math.floor(Math.min(...allowed.map(([, most]) => most)));
  return { blocks, limits: allowed.filter(([, most]) => Math.floor(most) === blocks).map(([limit]) => limit) };
}
