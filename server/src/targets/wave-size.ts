/** How many lanes a wave has on the chips that an op is compiled for. */

import type { Attribute } from '../ir/attributes';
import type { Operation } from '../ir/operation';
import type { Chip } from './chips';
import { containerOf, targetsOf } from './op-targets';

export const WIDEST_WAVE = 64;
const WARP = 32;

export const namesOf = (chips: readonly Chip[]): string => chips.map(({ name }) => name).join(', ');

/** The widest among `chips`; undefined without any. */
export function waveSizeOf(op: Operation, chips: readonly Chip[]): number | undefined {
  const most = mostLanesOf(op, chips);
  if (most < WIDEST_WAVE || targetsAround(op).some(asksForWideWaves)) return most;
  return chips.length > 0 ? Math.max(...chips.map(({ waveSize }) => waveSize)) : undefined;
}

/** The widest wave that the op can run in, whatever the compiler is asked for. */
export function mostLanesOf(op: Operation, chips: readonly Chip[]): number {
  if (chips.length > 0) return Math.max(...chips.map(({ widestWave }) => widestWave));
  const targets = targetsAround(op);
  const isNvidia = targets.length > 0 && targets.every((each) => 'name' in each && each.name === 'nvvm.target');
  return isNvidia ? WARP : WIDEST_WAVE;
}

function targetsAround(op: Operation): readonly Attribute[] {
  const container = containerOf(op);
  return container ? targetsOf(container) : [];
}

const asksForWideWaves = (target: Attribute): boolean =>
  target.kind === 'dialect-attr' && String(target.parameters.features).includes('+wavefrontsize64');
