/** Layouts: how a tile is dealt out to subgroups, then to instructions, then to lanes. */
import { integerOf, integersOf } from '../../ir/attribute-queries';
import type { Attribute, DialectAttribute } from '../../ir/attributes';
import type { DialectBuilder } from '../builder';
import type { Shape } from '../common/shaped';

const FIELDS = ['sg_layout', 'sg_data', 'inst_data', 'lane_layout', 'lane_data', 'order'] as const;
type Field = (typeof FIELDS)[number];
export type Layout = Partial<Record<Field, Shape>>;

/** Fields that must have one rank, in the order in which they are checked. */
const PAIRS: readonly (readonly [Field, Field])[] = [
  ['sg_layout', 'inst_data'],
  ['sg_layout', 'lane_layout'],
  ['inst_data', 'lane_layout'],
  ['sg_data', 'sg_layout'],
  ['lane_data', 'lane_layout'],
  ['order', 'sg_layout'],
  ['order', 'lane_layout'],
];

export const parameterOf = (attribute: Attribute | undefined, name: string): Attribute | undefined =>
  attribute?.kind === 'dialect-attr' ? (attribute.parameters[name] as Attribute | undefined) : undefined;

/** What a `#xegpu.layout` says, or what a `#xegpu.slice` leaves of one. */
export function layoutOf(attribute: Attribute | undefined): Layout | undefined {
  if (attribute?.kind !== 'dialect-attr') return undefined;
  if (attribute.name === 'xegpu.layout')
    return Object.fromEntries(FIELDS.map((field) => [field, integersOf(parameterOf(attribute, field))]));
  const parent = layoutOf(parameterOf(attribute, 'parent'));
  const dropped = integersOf(parameterOf(attribute, 'dims'));
  if (!parent || !dropped) return undefined;
  return Object.fromEntries(FIELDS.map((field) => [field, parent[field]?.filter((_, at) => !dropped.includes(at))]));
}

export const layoutRank = (layout: Layout): number =>
  (layout.sg_layout ?? layout.inst_data ?? layout.lane_layout ?? []).length;

export function isDistributable(shape: Shape, layout: Layout): boolean {
  const divides = (parts: Shape, whole: Shape): boolean => whole.every((size, at) => size % parts[at] === 0);
  const levels = [
    [layout.sg_layout, layout.sg_data],
    [undefined, layout.inst_data],
    [layout.lane_layout, layout.lane_data],
  ];
  let share = shape;
  for (const [level, [owners, data]] of levels.entries()) {
    // Subgroups alone may outnumber the data, and then share it.
    const fits = (parts: Shape): boolean =>
      parts.length === share.length && (divides(parts, share) || (level === 0 && divides(share, parts)));
    if (owners?.length) {
      if (!fits(owners)) return false;
      if (divides(owners, share)) share = share.map((size, at) => size / owners[at]);
    }
    if (data?.length) {
      if (!fits(data)) return false;
      share = data;
    }
  }
  return true;
}

export function registerLayouts(dialect: DialectBuilder): void {
  dialect.attribute('xegpu.layout', { verify: verifyLayout });
  dialect.releases(22).attribute('xegpu.slice', { verify: verifySlice });
  dialect.releases(22).attribute('xegpu.range', {
    verify(range) {
      const [start, end] = ['start', 'end'].map((name) => integerOf(parameterOf(range, name)) ?? Number.NaN);
      return start >= end ? `'end' : ${end} must be greater than 'start' : ${start}` : undefined;
    },
  });
}

function verifyLayout(attribute: DialectAttribute): string | undefined {
  const layout = layoutOf(attribute) ?? {};
  if (!layout.sg_layout && !layout.inst_data && !layout.lane_layout)
    return 'expected at least one of sg_layout, inst_data or lane_layout';
  for (const [first, second] of PAIRS) {
    const [rank, otherRank] = [layout[first]?.length, layout[second]?.length];
    if (rank === undefined) continue;
    if (otherRank === undefined) {
      if (first === 'sg_data' || first === 'lane_data') return `expected ${second} being used with ${first}`;
    } else if (rank !== otherRank) {
      const ranks = first === 'inst_data' ? `, got inst_data ${rank}, lane_layout ${otherRank}` : '';
      return `expected ${first} and ${second} to have the same rank${ranks}`;
    }
  }
  return layout.order && !layout.sg_layout && !layout.lane_layout
    ? 'expected sg_layout/lane_layout being used with order'
    : undefined;
}

function verifySlice(slice: DialectAttribute): string | undefined {
  const parent = layoutOf(parameterOf(slice, 'parent'));
  if (!parent) return undefined;
  const seen = new Set<number>();
  for (const dimension of integersOf(parameterOf(slice, 'dims')) ?? []) {
    if (dimension < 0 || dimension >= layoutRank(parent)) return `invalid dim (${dimension}) in slice attribute.`;
    if (seen.has(dimension)) return `repeated dim (${dimension}) in slice attribute.`;
    seen.add(dimension);
  }
  return undefined;
}
