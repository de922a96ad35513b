/**
 * How each chip serves a subgroup's access: the banks of workgroup memory, and the lines of global memory.
 *
 * Sources:
 * - NVIDIA: GTC 2019 talk S9593, which describes Volta; later chips are taken to be alike.
 * - AMD banks and phases: the optimization guide and the LDS measurements of nod-ai/amd-shark-ai, triton-lang/triton#11365
 *   and llvm/llvm-project#219063.
 * - AMD lines: that guide, and `rocminfo` listings.
 */
import { CHIPS, type Chip } from './chips';

export const BANK_BYTES = 4;
export const SECTOR_BYTES = 32;
/** The most that one lane moves in one instruction. */
export const WIDEST_ACCESS = 16;

/** The lanes that are served together. Only lanes of one phase conflict. */
export interface Phases {
  readonly of: (lane: number) => number;
  /** False where no source gives the figure. No diagnostic rests on it then. */
  readonly isConfirmed: boolean;
}

/** For up to 4 bytes a lane, for 8 and for 16. */
type ByWidth = readonly [Phases, Phases, Phases];

export interface Banks {
  readonly count: number;
  readonly reads: ByWidth;
  readonly writes: ByWidth;
}

const runsOf = (lanes: number): Phases => ({ of: (lane) => Math.floor(lane / lanes), isConfirmed: true });

/** The phase of each four lanes among the first 32. The next 32 have phases of their own, in the same pattern. */
const byQuads = (...phases: number[]): Phases => ({
  of: (lane) => phases[(lane >> 2) % 8] + (lane >> 5) * (Math.max(...phases) + 1),
  isConfirmed: true,
});

const assumed = (phases: Phases): Phases => ({ ...phases, isConfirmed: false });
const allAssumed = ([narrow, middle, wide]: ByWidth): ByWidth => [assumed(narrow), assumed(middle), assumed(wide)];

const PLAIN: ByWidth = [runsOf(32), runsOf(16), runsOf(8)];
const PAIRED: ByWidth = [runsOf(32), runsOf(16), byQuads(0, 1, 2, 3, 1, 0, 3, 2)];
const VOLTA: ByWidth = [runsOf(32), assumed(runsOf(16)), runsOf(8)];
const DOUBLED: ByWidth = [runsOf(64), runsOf(32), runsOf(16)];
const NARROW_DOUBLED = allAssumed([runsOf(32), runsOf(32), runsOf(16)]);

const FROM_VOLTA = /^sm_([7-9]\d|1[0-2]\d)[af]?$/;

const BANKS: readonly (readonly [RegExp, Banks])[] = [
  [FROM_VOLTA, { count: 32, reads: VOLTA, writes: VOLTA }],
  [/^gfx90[68a]$/, { count: 32, reads: allAssumed(PAIRED), writes: allAssumed(PLAIN) }],
  [/^gfx94[012]$/, { count: 32, reads: PAIRED, writes: PLAIN }],
  [
    /^gfx950$/,
    { count: 64, reads: [runsOf(64), runsOf(32), byQuads(0, 1, 1, 0, 1, 0, 0, 1)], writes: allAssumed(DOUBLED) },
  ],
  [/^gfx11/, { count: 32, reads: PAIRED, writes: allAssumed(PLAIN) }],
  [/^gfx12(0\d|-generic)$/, { count: 32, reads: PLAIN, writes: allAssumed(PLAIN) }],
  [/^gfx1250$/, { count: 64, reads: NARROW_DOUBLED, writes: NARROW_DOUBLED }],
];

/** The least that a chip fetches from global memory, in bytes: a sector on NVIDIA's chips, and a line on AMD's. */
const FETCHES: readonly (readonly [RegExp, number])[] = [
  [FROM_VOLTA, SECTOR_BYTES],
  [/^gfx(906|1100)$/, 64],
  [/^gfx(94[012]|950|1151)$/, 128],
];

/** What most chips have, to draw an access whose chip is not known. */
export const COMMON_BANKS: Banks = { count: 32, reads: PLAIN, writes: PLAIN };

export const ALL_FETCH_SIZES: readonly number[] = FETCHES.map(([, bytes]) => bytes);

export const banksOf = ({ name }: Chip): Banks | undefined => BANKS.find(([names]) => names.test(name))?.[1];

export const fetchSizeOf = ({ name }: Chip): number | undefined => FETCHES.find(([names]) => names.test(name))?.[1];

/** `width` is the bytes that each lane moves. */
export const phasesOf = ({ reads, writes }: Banks, isRead: boolean, width: number): Phases =>
  (isRead ? reads : writes)[Math.max(0, Math.log2(width / BANK_BYTES))];

/** Every kernel without a chip asks. */
const banksByVendors = new Map<string, Banks[]>();

/** The different banks among the chips of `vendors`, or among all chips where there is no vendor. */
export function banksOfVendors(vendors: readonly Chip['vendor'][]): Banks[] {
  const known = banksByVendors.get(vendors.join());
  if (known) return known;
  const chips = CHIPS.filter(({ vendor }) => vendors.length === 0 || vendors.includes(vendor));
  const banks = [...new Set(chips.flatMap((chip) => banksOf(chip) ?? []))];
  banksByVendors.set(vendors.join(), banks);
  return banks;
}
