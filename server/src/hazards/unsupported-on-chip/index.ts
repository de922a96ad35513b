/** An op that the target has no instruction for. */

import { constantSizeOf } from '../../dataflow/launches';
import type { Operation } from '../../ir/operation';
import type { Reader } from '../../semantics/inspector';
import { CHIPS, type Chip } from '../../targets/chips';
import { instructionNeedsOf, wmmaWaveOf } from '../../targets/instruction-needs';
import { NVVM_LOWERINGS } from '../../targets/instructions';
import { matrixNeedOf } from '../../targets/matrix-need';
import { type Need, needsOf } from '../../targets/needs';
import { chipsAt } from '../../targets/op-targets';
import { namesOf } from '../../targets/wave-size';
import { hazard, type Site } from '../hazard';
import { addsInstructions, inspectPtxOfChips, inspectPtxOfOp, waveSizesOf } from './features';

const MOST_CHIPS_NAMED = 6;

const vendorNeed = (dialect: string, wanted: Chip['vendor'], others: string): Need => ({
  what: `${dialect} ops`,
  isMetBy: ({ vendor }) => vendor === wanted,
  insteadOn: () => `Compile this for an ${wanted} chip, or use the gpu or ${others} dialect.`,
});

const VENDOR_NEEDS: Readonly<Record<string, Need>> = {
  amdgpu: vendorNeed('amdgpu', 'AMD', 'nvgpu'),
  rocdl: vendorNeed('rocdl', 'AMD', 'nvvm'),
  nvgpu: vendorNeed('nvgpu', 'NVIDIA', 'amdgpu'),
  nvvm: vendorNeed('nvvm', 'NVIDIA', 'rocdl'),
};

/** An unrolled kernel repeats a few ops many thousands of times. */
const needsByPattern = new WeakMap<object, readonly Need[]>();

const example = (chip: string): string => `gpu.module @kernels [#rocdl.target<chip = "${chip}">] {
  gpu.func @multiply(%a: vector<8xf16>, %c: vector<4xf32>) kernel {
    %d = amdgpu.mfma 16x16x32 %a * %a + %c blgp = none : vector<8xf16>, vector<8xf16>, vector<4xf32>
    gpu.return
  }
}`;

export const unsupportedOnChip = hazard('unsupported-on-chip', {
  summary: 'An op that the target chip, its PTX version or its wave size has no instruction for.',
  explanation:
    'The verifier knows no chip, so the op fails later: in the lowering, or as a crash of the back end. For amdgpu ' +
    'this covers the shapes and types of MFMA and WMMA ops, DPP kinds, float atomics, loads to LDS, fp8 conversions, ' +
    'row swaps and tensor DMA. It also covers nvvm and rocdl ops, and the nvgpu and gpu ops that lower to them; a ' +
    '`+ptx` feature that is too old for the chip or the op; WMMA operands of the other wave size; and a ' +
    '`gpu.shuffle` wider than the subgroup. The hint says what would work. Without a known target, nothing is reported.',
  bad: example('gfx942'),
  good: example('gfx950'),
  ops: ({ name }) => /^(amdgpu\.|rocdl\.|nvvm\.|gpu\.module$)/.test(name) || Object.hasOwn(NVVM_LOWERINGS, name),
  inspect(reader, site) {
    const { op } = reader;
    // The indexer checks a module's ops again when its targets change, so no op needs to watch it.
    const chips = chipsAt(op, site.defaultTargets);
    if (chips.length === 0 || isEmulated(op, site)) return;
    if (op.name === 'gpu.module') return inspectPtxOfChips(op, chips, site);
    const needs = allNeedsOf(op);
    for (const need of needs) {
      const lacking = chips.filter(
        (chip) => !need.isMetBy(chip) && !(need.isKnownOn && addsInstructions(op, chip, site)),
      );
      if (lacking.length === 0) continue;
      const verb = lacking.length > 1 ? 'have' : 'has';
      return site.warn(`${namesOf(lacking)} ${verb} no ${need.what}`, { hint: hintFor(need, needs, lacking) });
    }
    const ptx = needs.reduce((most, need) => Math.max(most, need.ptx ?? 0), 0);
    if (ptx > 0) inspectPtxOfOp(op, ptx, chips, site);
    if (op.name === 'gpu.shuffle') inspectShuffle(reader, chips, site);
    else if (op.name.includes('.wmma')) inspectWmma(op, chips, site);
  },
});

const isEmulated = ({ name }: Operation, { pipelines }: Site): boolean =>
  name.startsWith('amdgpu.raw_buffer_atomic') &&
  pipelines.some(({ passes }) => passes.some((pass) => pass.name === 'amdgpu-emulate-atomics'));

function allNeedsOf(op: Operation): readonly Need[] {
  const key = op.pattern ?? op;
  let needs = needsByPattern.get(key);
  if (!needs) {
    const [dialect] = op.name.split('.');
    const own = dialect === 'amdgpu' ? [...matrixNeedOf(op), ...needsOf(op)] : instructionNeedsOf(op);
    needs = dialect === 'gpu' ? own : [VENDOR_NEEDS[dialect], ...own];
    if (key !== op) needsByPattern.set(key, needs);
  }
  return needs;
}

function hintFor(need: Need, needs: readonly Need[], [chip, ...others]: readonly Chip[]): string | undefined {
  const instead = need.insteadOn?.(chip);
  if (Object.values(VENDOR_NEEDS).includes(need)) return instead;
  const canRun = (each: Chip): boolean => needs.every((one) => one.isMetBy(each) && (one.isKnownOn?.(each) ?? true));
  const having = CHIPS.filter((each) => !each.isRetired && canRun(each)).sort((a, b) =>
    a.vendor === 'NVIDIA' ? a.name.localeCompare(b.name, 'en', { numeric: true }) : 0,
  );
  const more = having.length > MOST_CHIPS_NAMED ? ` and ${having.length - MOST_CHIPS_NAMED} more` : '';
  const where =
    having.length > 0
      ? `Chips that can run this op: ${namesOf(having.slice(0, MOST_CHIPS_NAMED))}${more}.`
      : 'No chip has it.';
  return instead ? `${others.length > 0 ? instead.replace(/\bit\b/i, chip.name) : instead} ${where}` : where;
}

function inspectShuffle(reader: Reader, chips: readonly Chip[], site: Site): void {
  const width = constantSizeOf(reader, reader.op.optionalOperand('width')) ?? 0;
  for (const chip of chips) {
    const lanes = Math.max(...waveSizesOf(reader.op, chip, site));
    if (width <= lanes) continue;
    site.warn(`a shuffle of ${width} lanes is wider than the subgroup of ${chip.name}, which has ${lanes}`, {
      hint: `Use a width of at most ${lanes}. Subgroups exchange values through workgroup memory.`,
    });
    return;
  }
}

function inspectWmma(op: Operation, chips: readonly Chip[], site: Site): void {
  for (const chip of chips) {
    const lanes = wmmaWaveOf(op, chip);
    if (!lanes || waveSizesOf(op, chip, site).includes(lanes)) continue;
    const [other, change] = lanes === 64 ? [32, 'add'] : [64, 'remove'];
    site.warn(`these WMMA operands are for waves of ${lanes} lanes, but ${chip.name} is compiled for ${other}`, {
      hint: `Give each lane ${lanes === 64 ? 'twice' : 'half'} as many sums, or ${change} the feature +wavefrontsize64.`,
    });
    return;
  }
}
