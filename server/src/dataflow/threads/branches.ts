import { meaningOf } from '../../interfaces/meaning';
import type { Graph } from './graph';
import type { Path } from './recorder';
import { DEEPEST, inDoubt, OVER_BUDGET, type Runner, UNCOUNTED_SHARE } from './runner';
import type { Iteration } from './trace';
import { type Held, UNKNOWN } from './values';

interface Visit {
  readonly round: number;
  readonly iteration: Iteration;
  /** The count of steps past which its further rounds are skipped. */
  readonly end: number;
}

/** Runs from one block up to another. Threads that part go on together where their ways meet. */
export function* blocks(
  runner: Runner,
  graph: Graph,
  from: number,
  to: number,
  outer: Path,
  exit: Held[],
  loops: Map<number, Visit>,
): Generator<void> {
  const { program } = runner;
  if (++runner.depth > DEEPEST) throw OVER_BUDGET;
  for (let at = from; at !== to && at > 0; ) {
    const visit = visitAt(runner, graph, at, loops, outer);
    const path = visit ? { ...outer, iteration: visit.iteration } : outer;
    const given = yield* runner.block(graph.blocks[at], path);
    const { last } = program.bodyOf(graph.blocks[at]);
    const successors = graph.successors[at];
    if (!last || successors[0] === 0) {
      exit.splice(0, exit.length, ...(path.doubt ? [] : runner.merge(path.threads, given, exit)));
      break;
    }
    const edges = program.ask(last, () => meaningOf(last).branch?.(last));
    const isLong =
      successors.length > 1 && visit && visit.round >= 2 && (program.steps > visit.end || runner.depth > DEEPEST / 2);
    const ways = edges && !isLong ? runner.part(edges, path.threads) : undefined;
    const join = Math.max(graph.joins[at], 0);
    if (!edges || !ways) {
      yield* blocksInDoubt(runner, graph, at, join, path);
      if (join === 0) exit.fill(UNKNOWN);
      at = join;
      continue;
    }
    const passed = edges.map(({ operands }) => operands.map(program.of));
    const whole = ways.findIndex((threads) => threads.length === path.threads.length);
    for (const [place, threads] of ways.entries()) {
      if (threads.length === 0) continue;
      const target = successors[edges[place].successor];
      runner.bind(graph.blocks[target].arguments, passed[place], threads);
      if (whole < 0) yield* blocks(runner, graph, target, join, { ...outer, threads }, exit, new Map(loops));
    }
    at = whole < 0 ? join : successors[edges[whole].successor];
  }
  runner.depth--;
}

/** Counts the rounds of the loops that a block is in, and gives that of the innermost. */
function visitAt(runner: Runner, graph: Graph, at: number, loops: Map<number, Visit>, outer: Path): Visit | undefined {
  let around: Visit | undefined;
  for (const [header, visit] of loops) {
    if (!graph.loops.get(header)?.has(at)) loops.delete(header);
    else if (header !== at) around = visit;
  }
  const loop = graph.loops.has(at) && runner.program.bodyOf(graph.blocks[at]).last;
  if (!loop) return around;
  const [before, path] = [loops.get(at), { ...outer, iteration: around?.iteration ?? outer.iteration }];
  const round = before ? before.round + 1 : 0;
  const iteration = { loop, round, variable: undefined, value: Number.NaN, outer: path.iteration };
  const visit = {
    round,
    iteration,
    end: before?.end ?? runner.program.steps + runner.allowance(path) * UNCOUNTED_SHARE,
  };
  loops.set(at, visit);
  return visit;
}

function* blocksInDoubt(runner: Runner, graph: Graph, branch: number, join: number, path: Path): Generator<void> {
  const reached = new Set(graph.successors[branch]);
  for (const block of reached)
    if (block !== join && block > 0) for (const next of graph.successors[block]) reached.add(next);
  for (const block of [...reached].sort((a, b) => graph.depths[a] - graph.depths[b])) {
    if (block > 0) runner.bind(graph.blocks[block].arguments, [], path.threads);
    if (block > 0 && block !== join) yield* runner.block(graph.blocks[block], inDoubt(path));
  }
}
