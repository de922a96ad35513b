/** What a target's feature string changes: the PTX version, the wave size, and instructions that it adds. */

import type { Operation } from '../../ir/operation';
import { type Chip, chipNamed } from '../../targets/chips';
import { firstPtxOf } from '../../targets/op-availability';
import { containerOf, targetsOf } from '../../targets/op-targets';
import type { Site } from '../hazard';

/** Earlier back ends raise a PTX version to the chip's first. */
const FIRST_STRICT_RELEASE = 22;

/** One string for each time that the chip is a target; none where only its name is known. */
function featuresFor(op: Operation, chip: Chip, site: Site): string[] {
  const container = containerOf(op);
  const targets = container ? targetsOf(container) : [];
  if (targets.length === 0)
    return site.defaultTargets.flatMap((each) => (chipNamed(each.chip)?.name === chip.name && each.features) || []);
  return targets.flatMap((target) => {
    if (target.kind !== 'dialect-attr' || chipNamed(String(target.parameters.chip)) !== chip) return [];
    // Features that the text leaves out are a default, which differs between releases.
    return /\bfeatures = /.test(target.text) ? String(target.parameters.features) : '';
  });
}

/** A function's own features replace the target's. */
function hasOwnFeatures(op: Operation): boolean {
  for (let at = op.parent; at; at = at.parent)
    if (at.name === 'llvm.func') return ['target_features', 'target_cpu', 'passthrough'].some((n) => at.attribute(n));
  return false;
}

/** A feature such as `+mai-insts` gives a chip instructions that it does not have by itself. */
export const addsInstructions = (op: Operation, chip: Chip, site: Site): boolean =>
  featuresFor(op, chip, site).some((features) => /\+(?!ptx|wavefrontsize|xnack|sramecc|cumode)/.test(features));

/** Those that the op may be compiled for. The flag `no_wave64` only configures the device libraries. */
export function waveSizesOf(op: Operation, chip: Chip, site: Site): number[] {
  const written = featuresFor(op, chip, site);
  if (written.length === 0 || hasOwnFeatures(op)) return [chip.waveSize, chip.widestWave];
  return written.map((features) => (features.includes('+wavefrontsize64') ? chip.widestWave : chip.waveSize));
}

/** Times ten. Of several in one string, the newest counts. */
function writtenPtxOf(op: Operation, chip: Chip, site: Site): number | undefined {
  const versions = featuresFor(op, chip, site).flatMap((features) => features.match(/(?<=\+ptx)\d+/g) ?? []);
  return versions.length > 0 && chip.vendor === 'NVIDIA' ? Math.max(...versions.map(Number)) : undefined;
}

export function inspectPtxOfChips(module: Operation, chips: readonly Chip[], site: Site): void {
  if ((site.pinnedRelease ?? FIRST_STRICT_RELEASE) < FIRST_STRICT_RELEASE) return;
  for (const chip of chips) {
    const written = writtenPtxOf(module, chip, site);
    if (written && written < firstPtxOf(chip)) warnOfPtx(chip.name, firstPtxOf(chip), written, site);
  }
}

export function inspectPtxOfOp(op: Operation, least: number, chips: readonly Chip[], site: Site): void {
  for (const chip of chips) {
    const written = writtenPtxOf(op, chip, site);
    if (!written || Math.max(written, firstPtxOf(chip)) >= least) continue;
    warnOfPtx(`'${op.name}'`, least, written, site);
    return;
  }
}

function warnOfPtx(subject: string, least: number, written: number, site: Site): void {
  const [needed, has] = [least, written].map((version) => (version / 10).toFixed(1));
  site.warn(`${subject} needs PTX ${needed}, but the target asks for PTX ${has}`, {
    hint: `Write +ptx${least} or later in place of +ptx${written}.`,
  });
}
