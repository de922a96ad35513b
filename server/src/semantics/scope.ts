/** What name resolution keeps for one region. */
import { EMPTY } from '../ir/item';
import type { Operation } from '../ir/operation';
import type { Block, Region } from '../ir/region';
import type { Value } from '../ir/value';
import type { Watchable, Watcher } from '../ir/watch';
import type { Dominance } from './dominance';

/** One symbol name of a region. An entry with no ops remembers who looked for it in vain. */
export class SymbolEntry implements Watchable {
  /** In text order. All but the first are errors. */
  ops: readonly Operation[] = EMPTY;
  watchers: Watcher[] | undefined = undefined;
}

export class Scope implements Watchable {
  /** The first definition of each name; others follow by `namesake`, in text order. Only `%name#0` is listed. */
  values: Map<string, Value> | undefined = undefined;
  /** While false, no definition need be looked up to see whether it is the first of its name. */
  hasHadNamesakes = false;
  symbols: Map<string, SymbolEntry> | undefined = undefined;
  children: Set<Scope> | undefined = undefined;
  /** The header arguments that are in `values`. A reparsed owner replaces the region's own before we hear of it. */
  headerArguments: readonly Value[] = EMPTY;
  /** How many of its ops have successors. */
  branchCount = 0;
  /** Built on demand, and dropped when labels or successors change. */
  blocks: Map<string, Block> | undefined = undefined;
  dominance: Dominance | undefined = undefined;
  /** The verifiers, other than its owner's, that have looked at its items. */
  watchers: Watcher[] | undefined = undefined;

  constructor(
    readonly region: Region,
    readonly parent: Scope | undefined,
  ) {
    region.scope = this;
    if (!parent) return;
    parent.children ??= new Set();
    parent.children.add(this);
  }

  define(value: Value): void {
    this.values ??= new Map();
    const first = this.values.get(value.name);
    if (first) this.hasHadNamesakes = true;
    if (!first || precedes(value, first)) {
      value.namesake = first;
      this.values.set(value.name, value);
      return;
    }
    let previous = first;
    while (previous.namesake && precedes(previous.namesake, value)) previous = previous.namesake;
    value.namesake = previous.namesake;
    previous.namesake = value;
  }

  undefine(value: Value): void {
    let previous = this.values?.get(value.name);
    if (previous === value) {
      if (value.namesake) this.values?.set(value.name, value.namesake);
      else this.values?.delete(value.name);
    } else {
      while (previous && previous.namesake !== value) previous = previous.namesake;
      if (previous) previous.namesake = value.namesake;
    }
    value.namesake = undefined;
  }

  symbolEntry(name: string): SymbolEntry {
    this.symbols ??= new Map();
    let entry = this.symbols.get(name);
    if (!entry) {
      entry = new SymbolEntry();
      this.symbols.set(name, entry);
    }
    return entry;
  }

  /** Visits the definitions in the regions nested in this one: the first of each name in each. */
  forEachNested(visit: (values: ReadonlyMap<string, Value>) => void): void {
    for (const child of this.children ?? EMPTY) {
      if (child.values) visit(child.values);
      child.forEachNested(visit);
    }
  }
}

export const scopeOf = (region: Region): Scope => region.scope as Scope;

/** Where in its region a value's name comes into scope: header arguments first. */
export const definitionPosition = (value: Value): number =>
  value.argumentOf?.owner === value.owner ? -1 : value.owner.position;

function precedes(a: Value, b: Value): boolean {
  return a.owner === b.owner ? a.index < b.index : definitionPosition(a) < definitionPosition(b);
}
