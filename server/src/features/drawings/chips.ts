/** What drawings say about the chips that an op is compiled for. */
import type { Chip } from '../../dialects/chips';
import { containerOf, targetsOf } from '../../hazards/targets';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';

export const WIDEST_WAVE = 64;

export const namesOf = (chips: readonly Chip[]): string => chips.map(({ name }) => name).join(', ');

/** The widest among `chips`; undefined without any. */
export function waveSizeOf(op: Operation, chips: readonly Chip[]): number | undefined {
  const container = containerOf(op);
  if (container && targetsOf(container).some(asksForWideWaves)) return WIDEST_WAVE;
  return chips.length > 0 ? Math.max(...chips.map(({ waveSize }) => waveSize)) : undefined;
}

const asksForWideWaves = (target: Attribute): boolean =>
  target.kind === 'dialect-attr' && String(target.parameters.features).includes('+wavefrontsize64');
