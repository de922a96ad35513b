/** Flattens trait lists and resolves the ops that traits name. */

import type { OpSpec } from '../schema';
import { translatePredicateTrait } from './op-predicates';
import { withoutNamespace } from './record-names';
import type { TableGenRecord } from './records';
import type { Scope } from './translation-scope';

export type OpTraits = Pick<OpSpec, 'traits' | 'parents' | 'implicitTerminator' | 'predicateTraits' | 'graphRegions'>;

export function importOpTraits(op: TableGenRecord, scope: Scope): OpTraits {
  const records = flatten(op.records('traits'));
  const traits = traitNames(op);
  return {
    traits,
    parents: opsNamedBy('HasParent', records, scope),
    implicitTerminator: opsNamedBy('SingleBlockImplicitTerminator', records, scope)?.[0],
    predicateTraits: records
      .filter((trait) => trait.record('predicate') !== undefined)
      .map((trait) => ({ predicate: translatePredicateTrait(trait, scope), summary: trait.string('summary') ?? '' })),
    // When C++ picks the kind of each region, assuming a graph can miss an error but never invents one.
    graphRegions: traits.includes('RegionKindInterface') || traits.includes('HasOnlyGraphRegion') || undefined,
  };
}

/** The traits and interfaces of an op, type or attribute. */
export function traitNames(record: TableGenRecord): string[] {
  const names = flatten(record.records('traits')).flatMap((trait) => {
    const name = splitTrait(trait)?.name;
    // Older releases get `SingleBlock` by C++ inheritance.
    return name === 'SingleBlockImplicitTerminator' ? ['SingleBlock', name] : (name ?? []);
  });
  return [...new Set(names)];
}

function flatten(traits: readonly TableGenRecord[]): TableGenRecord[] {
  const flat = traits.flatMap((trait) =>
    trait.is('TraitList') || trait.is('OpTraitList')
      ? flatten(trait.records('traits'))
      : [...flatten(trait.records('baseInterfaces')), trait],
  );
  return [...new Map(flat.map((trait) => [trait.name, trait])).values()];
}

/** Takes apart a C++ trait such as `HasParent<ForOp, IfOp>::Impl`. */
function splitTrait(trait: TableGenRecord): { name: string; parameters: string[] } | undefined {
  const match = /^([\w:]+?)(?:<(.*)>)?(?:::Impl|::Trait)?$/.exec(trait.text('trait') ?? '');
  return match ? { name: withoutNamespace(match[1]), parameters: match[2]?.split(',') ?? [] } : undefined;
}

function opsNamedBy(traitName: string, traits: readonly TableGenRecord[], scope: Scope): string[] | undefined {
  const classNames = traits.map(splitTrait).find((trait) => trait?.name === traitName)?.parameters;
  const names = classNames?.map((className) => scope.classes.op(className, scope.namespace));
  if (names === undefined || names.every((name) => name !== undefined)) return names;
  scope.reportUnknown(`${traitName}<${classNames}>`);
  return undefined;
}
