/** Symbol look-up. An op that no table has may be a symbol table, so we look inside it and then go on outwards. */
import { Operation } from '../ir/operation';
import type { Region } from '../ir/region';
import { type Watcher, watch } from '../ir/watch';
import { scopeOf } from './scope';

/**
 * The op that a reference names from the symbol table nearest to `from`, or from `from` itself if it is one.
 * `watcher` hears of changes to whatever was looked at, found or not.
 */
export function lookUpSymbol(from: Operation, path: readonly string[], watcher?: Watcher): Operation | undefined {
  let found: Operation | undefined;
  for (let table: Operation | undefined = from; table && !found; table = table.parent) {
    if (!mayBeSymbolTable(table)) continue;
    found = member(table, path[0], watcher);
    if (table.definition) break;
  }
  for (let step = 1; found && step < path.length; step++) {
    found = mayBeSymbolTable(found) ? member(found, path[step], watcher) : undefined;
  }
  return found;
}

/** False in a dump that was printed without the symbol table around `from`. */
export function isInKnownTable(from: Operation): boolean {
  for (let op: Operation | undefined = from; op; op = op.parent) if (op.definition?.isSymbolTable) return true;
  return false;
}

/** For navigation: a reference on a symbol table itself may name one of its members or one of its siblings. */
export function resolveSymbol(from: Operation, path: readonly string[]): Operation | undefined {
  return (from.parent && lookUpSymbol(from.parent, path)) ?? lookUpSymbol(from, path);
}

/** The ops directly in a region that have a symbol name. */
export function* symbolsIn(region: Region): Generator<Operation> {
  if (!scopeOf(region).symbols) return;
  for (let item = region.first; item; item = item.next) {
    if (item instanceof Operation && item.symbolName !== undefined) yield item;
  }
}

const mayBeSymbolTable = (op: Operation): boolean => op.definition?.isSymbolTable ?? true;

/** A table has one region, but recovery may have given a broken one more. */
function member(table: Operation, name: string, watcher: Watcher | undefined): Operation | undefined {
  if (watcher && table.isInTree) watch(table, watcher);
  for (const region of table.regions) {
    const scope = scopeOf(region);
    const entry = watcher ? scope.symbolEntry(name) : scope.symbols?.get(name);
    if (entry && watcher) watch(entry, watcher);
    if (entry?.ops.length) return likeliestDefinition(entry.ops);
  }
  return undefined;
}

/** The names of unparsed ops are guesses: `vm.export @f` looks like a definition until `vm.func @f {...}` is seen. */
function likeliestDefinition(ops: readonly Operation[]): Operation {
  return ops.find((op) => op.isParsed) ?? ops.find((op) => op.regions.length > 0) ?? ops[0];
}
