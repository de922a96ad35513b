/** Which branches of a region decide whether a block runs: control dependence, from post-dominators. */
import { Operation } from '../ir/operation';
import type { Block, Region } from '../ir/region';
import { type Dominance, dominanceOf, immediateDominators } from '../semantics/dominance';

const MOST_DECIDERS = 32;

/** A region's dominance is dropped, and all in it checked again, just when its graph changes. */
const graphs = new WeakMap<Dominance, BlockGraph>();

export function blockGraphOf(region: Region): BlockGraph {
  const dominance = dominanceOf(region);
  const graph = graphs.get(dominance) ?? new BlockGraph(region, dominance);
  graphs.set(dominance, graph);
  return graph;
}

/** Blocks are known by label, since an edit may replace them and keep the graph. Number 0 is the region's exit. */
export class BlockGraph {
  private readonly numbers = new Map<string, number>();
  private readonly predecessors: number[][];
  private readonly deciders: number[][];

  constructor(
    private readonly region: Region,
    dominance: Dominance,
  ) {
    const { blocks } = region;
    for (let index = blocks.length; index > 0; index--) this.numbers.set(blocks[index - 1].name, index);
    const lists = (): number[][] => Array.from({ length: blocks.length + 1 }, () => []);
    [this.predecessors, this.deciders] = [lists(), lists()];
    const successors = lists();
    blocks.forEach((block, index) => {
      if (!dominance.isReachable(block)) return;
      const targets = new Set(this.branchOf(index + 1)?.successors.map(({ name }) => this.numbers.get(name) ?? 0));
      successors[index + 1] = targets.size > 0 ? [...targets] : [0];
      for (const target of successors[index + 1]) this.predecessors[target].push(index + 1);
    });
    const joins = immediateDominators(this.predecessors);
    successors.forEach((targets, branch) => {
      if (targets.length < 2 || joins[branch] < 0) return;
      for (const target of targets) {
        for (let block = target; block > 0 && block !== joins[branch]; block = joins[block]) {
          if (this.deciders[block].length === MOST_DECIDERS) break;
          this.deciders[block].push(branch);
        }
      }
    });
  }

  /** The nearest first, then those that decide whether these run. */
  branchesDeciding(block: Block): Operation[] {
    const found = new Set(this.deciders[this.numberOf(block)]);
    for (const branch of found)
      if (found.size < MOST_DECIDERS) for (const outer of this.deciders[branch]) found.add(outer);
    return this.branchesOf([...found]);
  }

  /** Undefined where there are too many to follow. */
  branchesTo(block: Block): Operation[] | undefined {
    const predecessors = this.predecessors[this.numberOf(block)];
    return predecessors.length > MOST_DECIDERS ? undefined : this.branchesOf(predecessors);
  }

  private numberOf(block: Block): number {
    return this.numbers.get(block.name) ?? 0;
  }

  private branchesOf(numbers: readonly number[]): Operation[] {
    return numbers.flatMap((number) => this.branchOf(number) ?? []);
  }

  private branchOf(number: number): Operation | undefined {
    const { region } = this;
    const block = region.labels[number - 1 - (region.blockCount - region.labels.length)] ?? region.entryBlock;
    for (let item = region.lastItemOf(block); item instanceof Operation; item = item.previous)
      if (item.successors.length > 0) return item;
    return undefined;
  }
}
