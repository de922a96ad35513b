/** An amdgpu op that the target has no instruction for. */

import type { Operation } from '../../ir/operation';
import { CHIPS, type Chip } from '../../targets/chips';
import { matrixNeedOf } from '../../targets/matrix-need';
import { type Need, needsOf } from '../../targets/needs';
import { chipsAt } from '../../targets/op-targets';
import { hazard } from '../hazard';

const MOST_CHIPS_NAMED = 6;

const AMD_CHIP: Need = { what: 'amdgpu ops', isMetBy: ({ vendor }) => vendor === 'AMD' };

/** An unrolled kernel repeats a few ops many thousands of times. */
const needsByPattern = new WeakMap<object, readonly Need[]>();

const example = (chip: string): string => `gpu.module @kernels [#rocdl.target<chip = "${chip}">] {
  gpu.func @multiply(%a: vector<8xf16>, %c: vector<4xf32>) kernel {
    %d = amdgpu.mfma 16x16x32 %a * %a + %c blgp = none : vector<8xf16>, vector<8xf16>, vector<4xf32>
    gpu.return
  }
}`;

export const unsupportedOnChip = hazard('unsupported-on-chip', {
  summary: 'An amdgpu op that the target chip has no instruction for.',
  explanation:
    'The verifier knows no chip, so the op fails later: in the lowering, or as a crash of the back end. This covers ' +
    'the shapes and types of MFMA and WMMA ops, DPP kinds, float atomics, loads to LDS, fp8 conversions, row swaps ' +
    'and tensor DMA. The hint lists what the chip has. Without a known target, nothing is reported.',
  bad: example('gfx942'),
  good: example('gfx950'),
  ops: ({ name }) => name.startsWith('amdgpu.'),
  inspect({ op }, site) {
    // The indexer checks a module's ops again when its targets change, so no op needs to watch it.
    const chips = chipsAt(op, site.defaultTargets);
    if (chips.length === 0) return;
    for (const need of allNeedsOf(op)) {
      const lacking = chips.filter((chip) => !need.isMetBy(chip));
      if (lacking.length === 0) continue;
      const names = lacking.map(({ name }) => name).join(', ');
      site.warn(`${names} ${lacking.length > 1 ? 'have' : 'has'} no ${need.what}`, { hint: hintFor(need, lacking) });
      return;
    }
  },
});

function allNeedsOf(op: Operation): readonly Need[] {
  const key = op.pattern ?? op;
  const needs = needsByPattern.get(key) ?? [AMD_CHIP, ...matrixNeedOf(op), ...needsOf(op)];
  if (key !== op) needsByPattern.set(key, needs);
  return needs;
}

function hintFor(need: Need, [chip, ...others]: readonly Chip[]): string {
  if (need === AMD_CHIP) return 'Compile this for an AMD chip, or use the gpu or nvgpu dialect.';
  const instead = need.insteadOn?.(chip);
  const having = CHIPS.filter((each) => !each.isRetired && need.isMetBy(each)).map(({ name }) => name);
  const more = having.length > MOST_CHIPS_NAMED ? ` and ${having.length - MOST_CHIPS_NAMED} more` : '';
  const where =
    having.length > 0 ? `Chips with it: ${having.slice(0, MOST_CHIPS_NAMED).join(', ')}${more}.` : 'No chip has it.';
  return instead ? `${others.length > 0 ? instead.replace(/\bit\b/i, chip.name) : instead} ${where}` : where;
}
