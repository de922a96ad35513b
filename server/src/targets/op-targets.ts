/** The chips that an op is compiled for. */

import { elementsOf } from '../ir/attribute-queries';
import type { Attribute } from '../ir/attributes';
import type { Operation } from '../ir/operation';
import type { Reader } from '../semantics/inspector';
import { type Chip, chipNamed } from './chips';
import type { Compilation, Target } from './pipeline';

type Settings = Pick<Compilation, 'defaultTargets'>;

/**
 * The known chips of the `gpu.module` or `gpu.binary` that `op` is or stands in; where that has no targets, the
 * default ones. `op` is the op being inspected, or one that `reader` found.
 */
export const chipsOf = (reader: Reader, settings: Settings, op: Operation = reader.op): readonly Chip[] =>
  chipsAround(op, settings.defaultTargets, (container) =>
    container === reader.op ? container : reader.read(container),
  );

/** The same without a dependency: for a hover, or for the inspected op's own `gpu.module`, which needs none. */
export const chipsAt = (op: Operation, defaultTargets: readonly Target[]): readonly Chip[] =>
  chipsAround(op, defaultTargets, (container) => container);

/** The vendors of those chips, and of targets whose chip is left out or unknown. */
export function vendorsOf(reader: Reader, settings: Settings, op: Operation = reader.op): readonly Chip['vendor'][] {
  const vendors = chipsOf(reader, settings, op).map(({ vendor }) => vendor);
  const container = containerOf(op);
  for (const target of container ? targetsOf(container) : []) {
    if ('name' in target && target.name === 'rocdl.target') vendors.push('AMD');
    if ('name' in target && target.name === 'nvvm.target') vendors.push('NVIDIA');
  }
  return [...new Set(vendors)];
}

/** The target attributes of a `gpu.module`, or of a `gpu.binary`'s objects. */
export function targetsOf(container: Operation): readonly Attribute[] {
  if (container.name !== 'gpu.binary') return elementsOf(container.attribute('targets')) ?? [];
  return (elementsOf(container.attribute('objects')) ?? []).map((object) =>
    object.kind === 'dialect-attr' ? ((object.parameters.target as Attribute | undefined) ?? object) : object,
  );
}

export function containerOf(op: Operation): Operation | undefined {
  let at: Operation | undefined = op;
  while (at && at.name !== 'gpu.module' && at.name !== 'gpu.binary') at = at.parent;
  return at;
}

function chipsAround(
  op: Operation,
  defaultTargets: readonly Target[],
  read: (container: Operation) => Operation,
): readonly Chip[] {
  const container = containerOf(op);
  if (container && !read(container).isParsed) return [];
  const targets = container ? targetsOf(container) : [];
  if (targets.length > 0) return chipsOfTargets(targets);
  let chips = chipsByTargets.get(defaultTargets);
  if (!chips) {
    chips = [...new Set(defaultTargets.flatMap(({ chip }) => chipNamed(chip) ?? []))].map((chip) =>
      defaultTargets.every((each) => chipNamed(each.chip) !== chip || each.features.includes('+wavefrontsize64'))
        ? { ...chip, waveSize: chip.widestWave }
        : chip,
    );
    chipsByTargets.set(defaultTargets, chips);
  }
  return chips;
}

/** Each op of a module asks about the same list. */
const chipsByTargets = new WeakMap<readonly Attribute[] | readonly Target[], readonly Chip[]>();

function chipsOfTargets(targets: readonly Attribute[]): readonly Chip[] {
  let chips = chipsByTargets.get(targets);
  if (!chips) {
    chips = [...new Set(targets.flatMap((target) => chipOfTarget(target) ?? []))];
    chipsByTargets.set(targets, chips);
  }
  return chips;
}

function chipOfTarget(target: Attribute): Chip | undefined {
  if (target.kind !== 'dialect-attr' || typeof target.parameters.chip !== 'string') return undefined;
  const chip = chipNamed(target.parameters.chip);
  // A chip that the text leaves out is a default, which stands for no choice.
  const isChosen = target.parameters.isDefaultWritten || /\bchip = /.test(target.text);
  return isChosen && target.name === `${chip?.dialect}.target` ? chip : undefined;
}
