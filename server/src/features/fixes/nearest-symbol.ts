/** Replaces a reference that names nothing with the nearest symbol of the kind that its op takes. */
import type { Analysis } from '../../document/analysis';
import { launchMismatch } from '../../hazards/launch/launch-mismatch';
import { symbolRefAttribute } from '../../ir/attributes';
import { SymbolMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printAttribute } from '../../ir/print';
import { resolveSymbol, symbolsIn } from '../../semantics/symbols';
import { nearest } from '../../text/nearest';
import { isKernel } from '../navigation/symbols';
import type { Change, FixFamily } from './fix';
import { replace } from './item-text';
import { nearestFirst } from './nearest-name';
import { tryEdits } from './trial';

/** Each is the ops that hold a reference, and the ops that it may name. */
const TARGETS: readonly (readonly [user: RegExp, target: RegExp])[] = [
  [/^(?:func|std)\./, /^(?:func|builtin)\.func$/],
  [/^memref\./, /^memref\.global$/],
  [/^llvm\.mlir\.addressof$/, /^llvm\.(?:func|mlir\.(?:global|alias))$/],
  [/^llvm\.(?:call|invoke|mlir\.global_[cd]tors)$/, /^llvm\.func$/],
  [/^acc\.(private|firstprivate|reduction)$/, /^acc\.\w+\.recipe$/],
];

export const NEAREST_SYMBOL: FixFamily = {
  codes: ['undefined-symbol', launchMismatch.code],
  changes({ analysis, item: op }) {
    if (!(op instanceof Operation)) return [];
    let table = op.parent;
    while (table && !table.definition?.isSymbolTable) table = table.parent;
    const steps = op.mentions.filter((each) => each instanceof SymbolMention).filter((each) => !each.isDefinition);
    if (!table) return [];
    if (op.name === 'gpu.launch_func') return nearestKernel(analysis, op, steps, table);

    const missing = steps.find(({ path }) => !resolveSymbol(op, path));
    const target = TARGETS.find(([user]) => user.test(op.name))?.[1];
    if (missing?.path.length !== 1 || !target) return [];
    const candidates = membersOf(table).filter(
      ({ name }) => target.test(name) && (!name.endsWith('.recipe') || name === `${op.name}.recipe`),
    );
    for (const meant of nearestFirst(missing.path[0], candidates, nameOf)) {
      const change = rewriting([missing], [nameOf(meant)]);
      if (tryEdits(analysis, op, change.edits, meant)) return [change];
    }
    return [];
  },
};

function nearestKernel(
  analysis: Analysis,
  launch: Operation,
  steps: readonly SymbolMention[],
  table: Operation,
): Change[] {
  const reference = launch.attribute('kernel');
  if (reference?.kind !== 'symbol-ref') return [];
  const { path } = reference;
  const last = steps.findIndex((step) => step.path.join() === path.join());
  if (last < 0) return [];
  const kernels = membersOf(table)
    .filter(({ name }) => name === 'gpu.module')
    .flatMap((module) =>
      membersOf(module)
        .filter(isKernel)
        .map((kernel) => [nameOf(module), nameOf(kernel)]),
    );
  const closest = (paths: string[][], step: number, written: string): string[][] => {
    const names = paths.map((each) => each[step]);
    const meant = names.includes(written) ? written : nearest(written, names);
    return paths.filter((each) => each[step] === meant);
  };
  const named = closest(kernels, 1, path[path.length - 1]);
  const inModule = path.length > 1 ? closest(closest(kernels, 0, path[0]), 1, path[1]) : [];
  return (inModule.length > 0 ? inModule : named)
    .filter((meant) => meant.join() !== path.join())
    .flatMap((meant) => {
      const change = rewriting(steps.slice(last + 1 - path.length, last + 1), meant);
      return tryEdits(analysis, launch, change.edits, resolveSymbol(launch, meant)) ? [change] : [];
    });
}

function rewriting(steps: readonly SymbolMention[], meant: readonly string[]): Change {
  const last = steps[steps.length - 1];
  const [from, to] = [last.path, meant].map((path) => printAttribute(symbolRefAttribute(path)));
  const edits = [replace({ start: steps[0].focusStart, end: last.focusEnd }, to)];
  return { title: `Replace '${from}' with '${to}'`, edits };
}

const membersOf = (table: Operation): Operation[] => table.regions.flatMap((region) => [...symbolsIn(region)]);

const nameOf = (op: Operation): string => op.symbolName ?? '';
