/** Runs structured loops: whole where they are cheap, and else some rounds, with the rest in doubt. */
import type { ConditionalLoop, CountedLoop } from '../../interfaces/control';
import { isApplication } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import type { Use, Value } from '../../ir/value';
import { addProduct, isUnknown, operate, times } from './arithmetic';
import type { Step } from './program';
import type { Path } from './recorder';
import { inDoubt, type Run, type Runner, UNCOUNTED_SHARE } from './runner';
import { inThread } from './trace';
import { computed, type Held, numbersOf, UNKNOWN } from './values';

export function* countedLoop(
  runner: Runner,
  op: Operation,
  { inductions: [induction], carried }: CountedLoop,
  path: Path,
): Run {
  const { program } = runner;
  const { variable, isUnsigned } = induction;
  const [lower, upper, step] = [induction.lower, induction.upper, induction.step].map(program.evaluate);
  const countIn = (thread: number): number => {
    const [from, to, by] = [inThread(lower, thread), inThread(upper, thread), inThread(step, thread)];
    return by >= 1 && !(isUnsigned && Math.min(from, to) < 0) ? Math.max(0, Math.ceil((to - from) / by)) : Number.NaN;
  };
  const isUniform = [lower, upper, step].every((each) => typeof each === 'number');
  const counts = isUniform ? [countIn(0)] : path.threads.map(countIn);
  program.steps += counts.length;
  const rounds = Math.max(...counts);
  const [body] = op.regions;
  const names = carried.map(({ argument }) => argument);
  const { steps = [], last = undefined } = body.entryBlock ? program.bodyOf(body.entryBlock) : {};
  const yielded = last?.operands ?? [];
  // Then each round runs the same ops on the same buffers, so one round stands for all.
  const isFlat = steps.every(
    ({ op, meaning }) =>
      op.regions.length === 0 && !meaning.call && (meaning.view || op.results[0]?.type.kind !== 'memref'),
  );
  let values: readonly Held[] = carried.map(({ initial }) => program.of(initial));
  /** Data that stands for the values after any number of rounds. */
  const blurred = (next: readonly Held[]): Held[] =>
    values.map((each, index) =>
      yielded[index]?.value === names[index] ? each : computed('rounds', [each, next[index] ?? 0]),
    );
  const [start, allowed] = [program.steps, runner.allowance(path)];
  const firstRounds = runner.limits.isFirstBlock || !path.iteration ? 2 : 1;
  for (let round = 0; !(round >= rounds); round++) {
    const threads =
      isUniform || Number.isNaN(rounds) ? path.threads : path.threads.filter((_, place) => counts[place] > round);
    const isLong = round >= firstRounds && round < rounds - 2 && ((program.steps - start) / round) * rounds > allowed;
    if (Number.isNaN(rounds) || isLong || (path.doubt && rounds > 1)) {
      const doubt = isLong ? 'skipped-rounds' : (path.doubt ?? 'condition');
      // The first round, though it may not run, still shows how the threads lie in memory.
      if (!path.doubt && !isLong && !isFlat && runner.limits.isFirstBlock) {
        runner.bind([variable, ...names], [lower, ...values]);
        yield* runner.region(body, { ...path, threads, doubt });
      }
      const isShown = doubt === 'condition' && isFlat;
      runner.bind([variable, ...names], [isShown ? lower : computed('round', [lower]), ...blurred([])]);
      const next = yield* runner.region(body, { ...path, threads, doubt });
      const after = blurred(next).map((each, index) => {
        const skipped = isLong && isUniform ? rounds - 1 - round : Number.NaN;
        return advanced(runner, names[index], yielded[index]?.value, steps, values[index], skipped) ?? each;
      });
      values = runner.merge(threads, after, values, path.threads);
      if (!isLong) break;
      round = rounds - 2;
      continue;
    }
    const value = addProduct(lower, step, round);
    runner.bind([variable, ...names], [value, ...values]);
    const iteration = { loop: op, round, variable, value, outer: path.iteration };
    values = runner.merge(threads, yield* runner.region(body, { ...path, threads, iteration }), values, path.threads);
  }
  return values;
}

/** A carried number after some rounds, where each adds to it a number from outside the loop. */
function advanced(
  runner: Runner,
  name: Value,
  next: Value | undefined,
  steps: readonly Step[],
  from: Held,
  rounds: number,
): Held | undefined {
  const sum = steps.find(({ op }) => op.results[0] === next)?.terms?.[0];
  if (sum === undefined || !isApplication(sum) || sum.operator !== 'add') return undefined;
  const uses = sum.operands.filter((term) => typeof term !== 'bigint' && !isApplication(term)) as Use[];
  const added = uses.find(({ value }) => value?.region !== name.region);
  if (!added || !uses.some(({ value }) => value === name)) return undefined;
  const total = times(runner.program.evaluate(added), rounds);
  const numbers = Number.isSafeInteger(total) ? operate(sum, numbersOf(from), total) : Number.NaN;
  return isUnknown(numbers) ? undefined : numbers;
}

export function* conditionalLoop(
  runner: Runner,
  op: Operation,
  { initial, before, after }: ConditionalLoop,
  path: Path,
): Run {
  const { program } = runner;
  const end = program.steps + runner.allowance(path) * UNCOUNTED_SHARE;
  let values: readonly Held[] = initial.map(program.of);
  let results: readonly Held[] = [];
  let { threads } = path;
  for (let round = 0; round < 2 || program.steps < end; round++) {
    const iteration = { loop: op, round, variable: undefined, value: Number.NaN, outer: path.iteration };
    runner.bind(before.arguments, values);
    const [condition = UNKNOWN, ...passed] = yield* runner.region(before, { ...path, threads, iteration });
    results = runner.merge(threads, passed, results, path.threads);
    const staying = runner.split(numbersOf(condition), threads)?.[0];
    if (!staying) break;
    if (staying.length === 0) return results;
    threads = staying;
    runner.bind(after.arguments, passed);
    values = yield* runner.region(after, { ...path, threads, iteration });
  }
  for (const region of [after, before]) {
    runner.bind(region.arguments, []);
    yield* runner.region(region, inDoubt({ ...path, threads }));
  }
  return [];
}
