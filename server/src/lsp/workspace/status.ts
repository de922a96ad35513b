/** How a document is read: its release, and the chips that its code is checked for. */
import type { Status } from '../../../../shared/messages';
import type { Analysis } from '../../document/analysis';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Region, Run } from '../../ir/region';
import { chipsAt, targetsOf } from '../../targets/op-targets';
import type { Document } from './document';

export function statusOf({ uri, analysis }: Document): Status {
  const { release, isPinned, reason } = analysis.release;
  const pinned = analysis.target;
  const target = pinned && { chip: pinned.value, reason: `set by ${pinned.origin}` };
  return { uri, release, isPinned, reason, target, moduleTargets: moduleTargetsOf(analysis) };
}

function moduleTargetsOf({ chunks }: Analysis): Status['moduleTargets'] {
  const names = new Set<string>();
  let coversAll = true;
  const visit = (region: Region): void => {
    for (const run of region.runs) {
      for (const op of modulesIn(run)) {
        if (!holdsDeviceCode(op)) {
          op.regions.forEach(visit);
          continue;
        }
        const targets = targetsOf(op);
        const chips = chipsAt(op, []);
        if (targets.length === 0) coversAll = false;
        // A target that names no chip overrides the setting all the same.
        for (const each of chips.length > 0 ? chips : targets) names.add('name' in each ? each.name : 'unknown');
      }
    }
  };
  for (const { body } of chunks) visit(body);
  return names.size > 0 ? { names: [...names], coversAll } : undefined;
}

const holdsDeviceCode = ({ name }: Operation): boolean => name === 'gpu.module' || name === 'gpu.binary';

/** Each keystroke asks. An edit replaces the runs whose items it changes, so the others need not be read again. */
const modulesByRun = new WeakMap<Run, readonly Operation[]>();

function modulesIn(run: Run): readonly Operation[] {
  const known = modulesByRun.get(run);
  if (known) return known;
  const modules: Operation[] = [];
  for (let item: Item | undefined = run.first; item?.run === run; item = item.next) {
    if (item instanceof Operation && (holdsDeviceCode(item) || item.definition?.isSymbolTable)) modules.push(item);
  }
  modulesByRun.set(run, modules);
  return modules;
}
