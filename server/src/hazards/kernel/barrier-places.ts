/** Where a barrier could go to part two accesses. */
import { ancestryOf } from '../../dataflow/descent';
import { isAlwaysUniform } from '../../dataflow/divergence';
import { threadCountOf } from '../../dataflow/threads/cells';
import type { Race } from '../../dataflow/threads/races';
import type { AccessEvent, KernelRun } from '../../dataflow/threads/trace';
import type { Operation } from '../../ir/operation';
import type { Reader } from '../../semantics/inspector';

/** The ops before which all threads of a block arrive alike. The one that runs least often comes first. */
export function barrierPlaces(reader: Reader, runs: readonly KernelRun[], { earlier, later }: Race): Operation[] {
  const pathTo = ({ calls, op }: AccessEvent): Operation[] =>
    [...calls, op].flatMap((each) => {
      const ops = ancestryOf(reader, each) ?? [];
      return ops.slice(ops.indexOf(reader.op) + 1);
    });
  const [first, second] = [pathTo(earlier.event), pathTo(later.event)];
  const parted = second.filter((op) => !first.includes(op));
  const shared = second.filter((op) => first.includes(op)).reverse();
  return [...parted, ...shared].filter((op) => isUniform(reader, op) || isSeenUniform(runs, op));
}

function isUniform(reader: Reader, op: Operation): boolean {
  const ops = ancestryOf(reader, op);
  const callee = ops?.[0].parent;
  return !!ops && !!callee && isAlwaysUniform(reader, callee, ops);
}

/** Every thread took part in each access of the op's block. */
function isSeenUniform(runs: readonly KernelRun[], { block }: Operation): boolean {
  return runs.every(({ blocks, isWholeBlock, blockSize: [x, y, z] }) => {
    const beside = blocks.flatMap(({ events }) => events.filter(({ op }) => op.block === block));
    return (
      isWholeBlock && beside.length > 0 && beside.every((each) => each.isCertain && threadCountOf(each) === x * y * z)
    );
  });
}
