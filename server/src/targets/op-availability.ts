/**
 * Which chips compile each nvvm and rocdl op. Measured with LLVM 22's `llc`, then `ptxas` 13.0 or `llvm-mc`;
 * `npm run chips` repeats the `llc` step. An op that no row names is one that every chip has, or that was not tried.
 */
import type { Chip } from './chips';

/** Each chip that was tried, and those that certainly have nothing that it lacks. */
const TRIED: Readonly<Record<string, RegExp>> = {
  sm_60: /^sm_([2-5]\d|60)$/,
  sm_70: /^sm_(6[12]|70)$/,
  sm_75: /^sm_7[25]$/,
  sm_80: /^sm_80$/,
  sm_86: /^sm_8[678]$/,
  sm_89: /^sm_89$/,
  sm_90: /^sm_90$/,
  sm_90a: /^sm_90a$/,
  sm_100: /^sm_1(0[013]|10)$/,
  sm_100a: /^sm_100[af]$/,
  sm_103a: /^sm_103[af]$/,
  sm_110a: /^sm_1(01|10)[af]$/,
  sm_120: /^sm_12[01]$/,
  sm_120a: /^sm_12[01][af]$/,
  gfx900: /^gfx(8\d\d|90[0249c]|9-generic)$/,
  gfx906: /^gfx906$/,
  gfx908: /^gfx908$/,
  gfx90a: /^gfx90a$/,
  gfx942: /^gfx(94\d|9-4-generic)$/,
  gfx950: /^gfx950$/,
  gfx1030: /^gfx10/,
  gfx1100: /^gfx11/,
  gfx1200: /^gfx12(0\d|-generic)$/,
  gfx1250: /^gfx125\d$/,
};

export const TRIED_CHIPS: readonly string[] = Object.keys(TRIED);

/**
 * The chips that have them, where `a..b` is a run of those tried; the least PTX version, times ten; the ops, where `*`
 * is any text. The first row that names an op counts. `op:form` is a form that asks more than the op's plainest does.
 */
type Row = readonly [chips: string, ptx: number, ops: string];

const NVVM: readonly Row[] = [
  ['sm_60..', 60, 'shfl.sync vote.sync'],
  ['sm_70..', 0, 'dot.accumulate.2way dot.accumulate.4way match.sync wmma.load wmma.mma wmma.store'],
  ['sm_70..', 63, 'nanosleep'],
  ['sm_70..', 64, 'mma.sync'],
  ['sm_70..', 75, 'fence.proxy'],
  ['sm_75..', 0, 'wmma.*:integer'],
  ['sm_75..', 65, 'ldmatrix mma.sync:small'],
  [
    'sm_80..',
    0,
    `cp.async.commit.group cp.async.mbarrier.arrive cp.async.shared.global cp.async.wait.group redux.sync
    mbarrier.init mbarrier.inval mbarrier.arrive mbarrier.*.nocomplete mbarrier.test.wait mma.sync:large wmma.*:wide
    convert.f32x2.to.bf16x2 convert.f32x2.to.f16x2 convert.float.to.tf32`,
  ],
  ['sm_80..', 71, 'mma.sp.sync'],
  ['sm_80..', 81, 'convert.f32x2.to.*f16x2:satfinite'],
  ['sm_89..', 81, 'convert.f16x2.to.f8x2 convert.f32x2.to.f8x2 convert.f8x2.to.f16x2'],
  ['sm_89..', 84, 'mma.sync:fp8'],
  [
    'sm_90..',
    0,
    `cluster.arrive cluster.wait read.ptx.sreg.cluster* read.ptx.sreg.nclusterid.* fence.sc.cluster griddepcontrol mapa
    mbarrier.try_wait mbarrier.try_wait.parity stmatrix memory.barrier:cluster convert.float.to.tf32:even mma.sync:f64`,
  ],
  [
    'sm_90..',
    80,
    `cluster.arrive.relaxed cp.async.bulk.* elect.sync fence.mbarrier.init fence.proxy:async prefetch
    mbarrier.arrive_drop mbarrier.*expect_tx mbarrier.complete_tx`,
  ],
  ['sm_90..', 81, 'read.ptx.sreg.aggr.smem.size'],
  ['sm_90..', 83, 'fence.proxy.acquire fence.proxy.release'],
  ['sm_90..', 86, 'fence.proxy.sync_restrict fence.sync_restrict mbarrier.*:relaxed'],
  ['sm_90a', 0, 'wgmma.*'],
  ['sm_90a sm_100a..sm_110a sm_120a', 0, 'setmaxregister'],
  [
    'sm_100..',
    0,
    'clusterlaunchcontrol.* st.bulk convert.float.to.tf32:satfinite cp.async.bulk.global.shared.cta:masked',
  ],
  [
    'sm_100a..sm_110a sm_120a',
    0,
    `convert.bf16x2.to.f8x2 convert.f32x2.to.f4x2 convert.f32x2.to.f6x2 convert.f4x2.to.f16x2 convert.f6x2.to.f16x2
    convert.f8x2.to.bf16x2 convert.f32x2.to.f8x2:f8E8M0FNU *matrix:8-bit clusterlaunchcontrol.try.cancel:multicast`,
  ],
  ['sm_100a sm_103a', 0, 'redux.sync:float'],
  ['sm_100a sm_103a', 87, 'convert.f32x4.to.* convert.f32x2.to.*f16x2:stochastic'],
  ['sm_100a sm_103a', 0, 'tcgen05.mma:scaled tcgen05.mma.sp:scaled'],
  // Not measured, since their probes do not translate. Block-scaled MMA came with these chips.
  ['sm_120a', 87, 'mma.block_scale mma.sp.block_scale'],
  ['sm_60..', 0, 'tcgen05.mma_smem_desc'],
  ['sm_100a..sm_110a', 88, 'tcgen05.*.block_scale'],
  ['sm_100a..sm_110a', 0, 'tcgen05.* cp.async.bulk.tensor.*:gather-or-wide'],
];

const ROCDL: readonly Row[] = [
  ['gfx900..gfx1030', 0, 'global.load.lds load.to.lds raw.ptr.buffer.load.lds'],
  ['gfx900..gfx1200', 0, 's.waitcnt'],
  ['gfx908..gfx950 gfx1100..', 0, 'raw.*buffer.atomic.fadd'],
  ['gfx908 gfx90a', 0, 'mfma.f32.*x2bf16 mfma.f32.16x16x8bf16 mfma.f32.32x32x4bf16 mfma.i32.16x16x16i8 mfma.i32.*x8i8'],
  ['gfx90a..gfx950', 0, 'mfma.*bf16.1k mfma.f64.*'],
  ['gfx942', 0, 'mfma.*.xf32'],
  [
    'gfx950',
    0,
    `mfma.*.bf16 mfma.*.f16 mfma.i32.16x16x64.i8 mfma.i32.32x32x32.i8 mfma.scale.* smfmac.*.16x16x128.*
    smfmac.*.32x32x64.* smfmac.f32.16x16x64.*f16 smfmac.f32.32x32x32.*f16 ds.read.tr* permlane32.swap`,
  ],
  ['gfx942 gfx950', 0, 'mfma.*.*.*8 smfmac.*'],
  ['gfx908..gfx950', 0, 'mfma.*'],
  ['gfx942 gfx950 gfx1200..', 0, 'cvt.f32.*8 cvt.pk.f32.*8 cvt.pk.*8.f32 cvt.sr.*8.f32'],
  ['gfx950 gfx1250', 0, 'permlane16.swap'],
  ['gfx1030..', 0, 'permlanex16 ballot:i32 raw.*buffer.atomic.fmax:f32'],
  ['gfx1100 gfx1200', 0, 'wmma.*.16x16x16.*f16 wmma.i32.16x16x16.*'],
  ['gfx1200', 0, 's.wait.expcnt wmma.f32.16x16x16.* wmma.i32.16x16x32.iu4'],
  ['gfx1200..', 0, 'global.load.tr.* s.barrier.* s.get.*barrier.state s.wait.dscnt s.wait.loadcnt s.wait.storecnt'],
  [
    'gfx1250',
    0,
    `wmma.* *.load.async.to.lds.* cvt.scale.* cvt.scalef32.pk8.* cvt.scalef32.pk16.* cvt.scalef32.sr.pk8.*
    cvt.scalef32.sr.pk16.* ds.atomic.*barrier.* ds.load.tr* global.load.tr* *.prefetch s.wait.asynccnt s.wait.tensorcnt
    s.wakeup.barrier tanh tensor.* *:bf16`,
  ],
  ['gfx950', 0, 'cvt.scalef32.*'],
];

/** Which version of PTX first had each chip, times ten: the `.version` that `llc` 22 writes when given none. */
const FIRST_PTX: Readonly<Record<number, string>> = {
  40: 'sm_32 sm_50',
  41: 'sm_37 sm_52',
  42: 'sm_53',
  50: 'sm_60 sm_61 sm_62',
  60: 'sm_70',
  61: 'sm_72',
  63: 'sm_75',
  70: 'sm_80',
  71: 'sm_86',
  74: 'sm_87',
  78: 'sm_89 sm_90',
  80: 'sm_90a',
  86: 'sm_100 sm_100a sm_101 sm_101a',
  87: 'sm_120 sm_120a',
  88: 'sm_100f sm_101f sm_103 sm_103a sm_103f sm_120f sm_121 sm_121a sm_121f',
  90: 'sm_88 sm_110 sm_110a sm_110f',
};

export const firstPtxOf = ({ name }: Chip): number =>
  Number(Object.entries(FIRST_PTX).find(([, names]) => names.split(' ').includes(name))?.[0] ?? 0);

export interface Availability {
  /** Among those tried. */
  readonly chips: readonly string[];
  /** Times ten; 0 where any will do. */
  readonly ptx: number;
}

const TABLES: Readonly<Record<string, readonly Row[]>> = { nvvm: NVVM, rocdl: ROCDL };
const byName = new Map<string, Availability | undefined>();

/** For `nvvm.redux.sync`, or `nvvm.redux.sync:float`. A name is looked up when it is first met. */
export function availabilityOf(name: string): Availability | undefined {
  if (!byName.has(name)) {
    const [dialect] = name.split('.');
    const mnemonic = name.slice(dialect.length + 1);
    const row = TABLES[dialect]?.find(([, , ops]) => patternOf(ops).test(mnemonic));
    byName.set(name, row && { chips: row[0].split(' ').flatMap(runOf), ptx: row[1] });
  }
  return byName.get(name);
}

/** The tried chip that answers for `chip`; undefined where nothing is known of it. */
export const standInFor = ({ name }: Chip): string | undefined => TRIED_CHIPS.find((tried) => TRIED[tried].test(name));

const patternOf = (ops: string): RegExp =>
  new RegExp(`^(${ops.replaceAll('.', '\\.').replaceAll('*', '[^:]*').replace(/\s+/g, '|')})$`);

function runOf(run: string): string[] {
  const [first, last = first] = run.split('..');
  const ofVendor = TRIED_CHIPS.filter((name) => name[0] === first[0]);
  return ofVendor.slice(ofVendor.indexOf(first), last ? ofVendor.indexOf(last) + 1 : undefined);
}
