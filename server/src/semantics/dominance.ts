/** Dominance between the blocks of one region, by the iterative method of Cooper, Harvey and Kennedy. */
import { Operation } from '../ir/operation';
import { Block, type Region } from '../ir/region';
import { scopeOf } from './scope';

const UNREACHED = -1;

export function dominanceOf(region: Region): Dominance {
  const scope = scopeOf(region);
  scope.dominance ??= new Dominance(region);
  return scope.dominance;
}

/** Blocks are known by label, so this outlives an edit that keeps the labels and successors. */
export class Dominance {
  readonly entryHasPredecessors: boolean;
  private readonly numbers = new Map<string, number>();
  /** When a walk of the dominator tree enters and leaves each block. */
  private readonly entered: Int32Array;
  private readonly left: Int32Array;

  constructor(region: Region) {
    const { blocks } = region;
    for (let index = blocks.length - 1; index >= 0; index--) this.numbers.set(blocks[index].name, index);
    const successors: number[][] = blocks.map(() => []);
    let current = 0;
    for (let item = region.first; item; item = item.next) {
      if (item instanceof Block) current = this.numberOf(item);
      if (!(item instanceof Operation)) continue;
      for (const { name } of item.successors) {
        const target = this.numbers.get(name);
        if (target !== undefined) successors[current].push(target);
      }
    }
    this.entryHasPredecessors = successors.some((targets) => targets.includes(0));

    const children: number[][] = blocks.map(() => []);
    immediateDominators(successors).forEach((parent, block) => {
      if (block > 0 && parent !== UNREACHED) children[parent].push(block);
    });
    ({ entered: this.entered, left: this.left } = depthFirst(children));
  }

  isReachable(block: Block): boolean {
    return this.entered[this.numberOf(block)] !== UNREACHED;
  }

  /** Every block dominates an unreachable one. */
  dominates(a: Block, b: Block): boolean {
    if (!this.isReachable(b)) return true;
    const [outer, inner] = [this.numberOf(a), this.numberOf(b)];
    return this.isReachable(a) && this.entered[outer] <= this.entered[inner] && this.left[inner] <= this.left[outer];
  }

  private numberOf(block: Block): number {
    return this.numbers.get(block.name) ?? 0;
  }
}

/** From node 0; negative for a node that it does not reach. */
export function immediateDominators(successors: readonly number[][]): Int32Array {
  const { left, postOrder } = depthFirst(successors);
  const predecessors: number[][] = successors.map(() => []);
  for (const block of postOrder) for (const target of successors[block]) predecessors[target].push(block);
  const parents = new Int32Array(successors.length).fill(UNREACHED);
  parents[0] = 0;
  const commonDominator = (first: number, second: number): number => {
    let [a, b] = [first, second];
    while (a !== b) {
      if (left[a] < left[b]) a = parents[a];
      else b = parents[b];
    }
    return a;
  };
  const order = postOrder.toReversed().slice(1);
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (const block of order) {
      const parent = predecessors[block].filter((each) => parents[each] !== UNREACHED).reduce(commonDominator);
      hasChanged ||= parents[block] !== parent;
      parents[block] = parent;
    }
  }
  return parents;
}

/** From node 0, without recursion: a region may have 50,000 blocks in a chain. */
function depthFirst(edges: readonly number[][]): { entered: Int32Array; left: Int32Array; postOrder: number[] } {
  const entered = new Int32Array(edges.length).fill(UNREACHED);
  const left = new Int32Array(edges.length);
  const nextEdge = new Int32Array(edges.length);
  const postOrder: number[] = [];
  const path = [0];
  let clock = 0;
  entered[0] = clock++;
  while (path.length > 0) {
    const node = path[path.length - 1];
    const target = edges[node][nextEdge[node]++];
    if (target === undefined) {
      left[node] = clock++;
      postOrder.push(node);
      path.pop();
    } else if (entered[target] === UNREACHED) {
      entered[target] = clock++;
      path.push(target);
    }
  }
  return { entered, left, postOrder };
}
