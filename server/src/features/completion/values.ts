/** The values that an operand may name: those of the expected type first, and otherwise the nearest. */
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { Block, type Region } from '../../ir/region';
import { differ, isOpaque } from '../../ir/type-queries';
import { type Type, UNKNOWN } from '../../ir/types';
import type { Value } from '../../ir/value';
import { evaluateType } from '../../ods/evaluate-type';
import type { OpSpec, ValueSpec } from '../../ods/schema';
import { dominanceOf } from '../../semantics/dominance';
import { type Candidate, MOST_CANDIDATES, matches } from './candidate';
import type { Expectations } from './recorder';
import type { Site } from './site';

/** How many items of a region are looked at: those before the cursor, and those at its top, where constants are. */
const NEAREST_ITEMS = 2000;
const FIRST_ITEMS = 200;
const SAME_TYPE_TRAITS = ['SameTypeOperands', 'SameOperandsAndResultType'];

export function valueCandidates(site: Site, expected: Expectations): Candidate[] {
  const visible = visibleValues(site);
  const fits = typeTest(site, expected, visible);
  const offered = [...visible].filter(([name]) => matches(site.typed, name));
  const rank = ([name, { type }]: [string, Value]): number =>
    (!isOpaque(type) && fits(type) ? 0 : 2) + Number(!name.startsWith(site.typed));
  return offered
    .map((entry) => ({ entry, rank: rank(entry) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_CANDIDATES + 1)
    .map(({ entry: [label, { type }] }) => ({
      kind: 'value',
      label,
      detail: type === UNKNOWN ? undefined : printType(type),
    }));
}

/** By the name that uses each, nearest first. */
function visibleValues(site: Site): Map<string, Value> {
  const visible = new Map<string, Value>();
  const add = (values: readonly Value[]): void => {
    for (const [index, value] of values.entries()) {
      const isGrouped = value.number > 0 || values[index + 1]?.number > 0;
      const name = isGrouped ? `${value.name}#${value.number}` : value.name;
      if (name === '' || value.focusStart === site.range.start) continue;
      if (visible.get(name)?.isGuessed ?? true) visible.set(name, value);
    }
  };
  let user = site.item;
  for (let region: Region | undefined = site.region; region; region = region.parent) {
    for (const item of user ? dominatingItems(region, user) : []) {
      if (item instanceof Block) add(item.arguments);
      else if (
        item instanceof Operation &&
        (item !== user || (user === site.item && site.lead.trim() === '' && item.isParsed))
      )
        add(item.results);
    }
    add(region.headerArguments);
    if (region.owner.definition?.isIsolatedFromAbove) break;
    user = region.owner;
  }
  return visible;
}

/** From `user` backwards, and then the later ones that a graph region or a branch back puts before it. */
function dominatingItems(region: Region, user: Item): Item[] {
  const isGraph = region.owner.definition?.hasGraphRegions === true;
  const dominance = region.labels.length > 0 && !isGraph ? dominanceOf(region) : undefined;
  const home = region.blockOf(user);
  const earlier = [
    ...following(user, 'previous', NEAREST_ITEMS),
    ...following(region.first, 'next', FIRST_ITEMS).filter(({ position }) => position < user.position),
  ];
  const later = isGraph || dominance?.isReachable(home) ? following(user.next, 'next', NEAREST_ITEMS) : [];
  if (!dominance) return [...earlier, ...later];
  return [...earlier, ...later.filter((item) => region.blockOf(item) !== home)].filter((item) =>
    dominance.dominates(region.blockOf(item), home),
  );
}

function following(first: Item | undefined, direction: 'previous' | 'next', most: number): Item[] {
  const items: Item[] = [];
  for (let item = first; item && items.length < most; item = item[direction]) items.push(item);
  return items;
}

/** Goes by the type that the op spells, or in a half-typed op by its table entry. */
function typeTest(
  { analysis }: Site,
  { op, operands, operandType }: Expectations,
  visible: ReadonlyMap<string, Value>,
): (type: Type) => boolean {
  const spec = op && analysis.rules.op(op.name)?.spec;
  const sharesType = SAME_TYPE_TRAITS.some((trait) => spec?.traits.includes(trait));
  const exact = operandType ?? (sharesType ? visible.get(operands[0]?.name)?.type : undefined);
  if (exact && exact !== UNKNOWN) return (type) => !differ(type, exact);
  const predicate = spec && groupOf(spec, operands.length)?.constraint.predicate;
  return (type) => !predicate || evaluateType(predicate, type) !== false;
}

/** The group of the operand with this place in the text, where no group of unknown size comes before it. */
function groupOf({ operands, assemblyFormat = '' }: OpSpec, index: number): ValueSpec | undefined {
  const place = ({ name }: ValueSpec): number => assemblyFormat.search(new RegExp(`\\$${name}\\b`));
  const groups = operands.toSorted((a, b) => place(a) - place(b));
  const variadic = groups.findIndex(({ arity }) => arity !== 'one');
  if (variadic < 0 || index < variadic) return groups[index];
  return variadic === groups.length - 1 ? groups[variadic] : undefined;
}
