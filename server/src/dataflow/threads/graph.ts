/** The shape of a region of several blocks: where threads that part meet again, and which blocks form loops. */
import type { Block } from '../../ir/region';
import { immediateDominators } from '../../semantics/dominance';

/** Blocks go by number, from 1. Number 0 is the region's exit. */
export interface Graph {
  readonly blocks: readonly Block[];
  readonly successors: readonly (readonly number[])[];
  /** Where the ways out of each block meet again. */
  readonly joins: Int32Array;
  /** How many blocks dominate each. */
  readonly depths: readonly number[];
  /** The blocks of each loop, by its header. */
  readonly loops: ReadonlyMap<number, ReadonlySet<number>>;
}

export function newGraph(
  written: readonly Block[],
  targetsOf: (block: Block) => Block[],
  work: { steps: number },
): Graph {
  const blocks = [written[0], ...written];
  const numbers = new Map(blocks.map((block, number) => [block, number]));
  const successors = blocks.map((block, number) => {
    const targets = number === 0 ? [1] : targetsOf(block).map((target) => numbers.get(target) ?? 0);
    return targets.length > 0 ? targets : [0];
  });
  const predecessors = blocks.map((): number[] => []);
  for (let from = 1; from < blocks.length; from++) for (const to of successors[from]) predecessors[to].push(from);
  const dominators = immediateDominators(successors);
  // A search from the entry meets a block's dominator before the block.
  const depths = blocks.map(() => 0);
  const reached = new Set([1]);
  for (const block of reached) {
    depths[block] = depths[dominators[block]] + 1;
    for (const next of successors[block]) if (next > 0) reached.add(next);
  }
  const dominates = (header: number, block: number): boolean => {
    let at = block;
    for (; depths[at] > depths[header]; work.steps++) at = dominators[at];
    return at === header;
  };
  const loops = new Map<number, Set<number>>();
  for (const header of reached) {
    const members = new Set(predecessors[header].filter((from) => dominates(header, from)));
    for (const block of members) if (block !== header) for (const from of predecessors[block]) members.add(from);
    work.steps += members.size;
    if (members.size > 0) loops.set(header, members);
  }
  return { blocks, successors, joins: immediateDominators(predecessors), depths, loops };
}
