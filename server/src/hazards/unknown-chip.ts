import { type Chip, chipNamed, isChipWithoutFacts, nearestChip } from '../dialects/chips';
import type { Attribute } from '../ir/attributes';
import type { Operation } from '../ir/operation';
import { hazard } from './hazard';

const example = (chip: string): string => `gpu.module @device [#rocdl.target<chip = "${chip}">] {
}`;

export const unknownChip = hazard('unknown-chip', {
  summary: 'A target attribute names a chip that does not exist.',
  explanation:
    '`mlir-opt` takes any string for the `chip` of `#rocdl.target` and `#nvvm.target`. The back end then ignores it or ' +
    'fails, and no check here can use its limits. Write the architecture (`gfx942`, `sm_90`), not the product. ' +
    'For a chip newer than this server, turn the warning off.',
  bad: example('gfx-942'),
  good: example('gfx942'),
  ops: (definition) =>
    definition.isSymbolTable || definition.name === 'gpu.binary' || definition.hasTrait('FunctionOpInterface'),
  inspect({ op }, site) {
    for (const { name, dialect, meant } of unknownChipsOf(op)) {
      const owner = chipNamed(name);
      const advice = meant
        ? `did you mean '${meant}'?`
        : `Name an architecture, such as '${dialect === 'rocdl' ? 'gfx942' : 'sm_90'}'.`;
      site.warn(`unknown chip '${name}' in #${dialect}.target`, {
        hint: owner ? `'${name}' is an ${owner.vendor} chip: write #${owner.dialect}.target.` : advice,
      });
    }
  },
});

export interface UnknownChip {
  readonly name: string;
  readonly dialect: Chip['dialect'];
  readonly meant: string | undefined;
}

export function unknownChipsOf(op: Operation): UnknownChip[] {
  const found = new Map<string, UnknownChip>();
  // Aliases can share one attribute many times over.
  const pending = new Set(op.attributes.map(({ value }) => value));
  for (const attribute of pending) {
    for (const inner of nestedIn(attribute)) pending.add(inner);
    if (attribute.kind !== 'dialect-attr') continue;
    const dialect = DIALECTS.get(attribute.name);
    const { chip: name } = attribute.parameters;
    if (!dialect || typeof name !== 'string') continue;
    if (chipNamed(name)?.dialect !== dialect && !isChipWithoutFacts(name))
      found.set(`${dialect} ${name}`, { name, dialect, meant: nearestChip(name, dialect) });
  }
  return [...found.values()];
}

const DIALECTS: ReadonlyMap<string, Chip['dialect']> = new Map([
  ['rocdl.target', 'rocdl'],
  ['nvvm.target', 'nvvm'],
]);

function nestedIn(attribute: Attribute): readonly Attribute[] {
  if (attribute.kind === 'array') return attribute.elements;
  if (attribute.kind === 'dictionary') return attribute.entries.map(({ value }) => value);
  // Objects, and the handler that selects one, hold their target.
  const target = attribute.kind === 'dialect-attr' && attribute.name.startsWith('gpu.') && attribute.parameters.target;
  return target ? [target as Attribute] : [];
}
