/** Sorts dumps by the input that they come from. Under `--split-input-file` nothing marks where the next one starts. */

import type { Analysis } from '../../document/analysis';
import type { DumpHeader } from '../../ir/chunk';
import type { TextBuffer } from '../../text/text-buffer';
import type { Steps } from '../steps';
import { ownPlaces } from './places';
import { inlinerFor, likeness, type Print, printsIn, printsOf } from './prints';

export interface Dump {
  readonly header: DumpHeader;
  readonly print: Print;
  /** The same for each op that one step of the pipeline runs on. */
  readonly step: string;
  /** It holds the whole input, and not one op from it. */
  readonly isWhole: boolean;
}

export interface Input {
  readonly dumps: readonly Dump[];
  /** The final module. Several where no dump is whole, so that all inputs are taken together. */
  readonly results: readonly Print[];
}

/** Below this, a pipeline that starts again is taken to do so on another input. */
const SAME_INPUT_LIKENESS = 0.7;

export function* inputsOf({ chunks, buffer }: Analysis): Steps<Input[]> {
  const first = chunks.findIndex(({ header }) => header);
  if (first < 0) return [];
  const printed = yield* printsOf(
    chunks.filter(({ header }) => header),
    buffer,
  );
  const nested = new Set<string>();
  for (const { children } of printed) {
    for (const { key } of children.flatMap(printsIn)) nested.add(key);
    yield;
  }
  const dumps = printed.flatMap((print): Dump[] => {
    const { op, key, chunk } = print;
    const { header } = chunk;
    if (!header) return [];
    // MLIR leaves a second empty line after the outermost op alone.
    const end = chunk.body.last?.end ?? op.end;
    const isOutermost = !nested.has(key) || /^(?:\r?\n){3}/.test(buffer.slice(end, end + 6));
    const isWhole = header.target !== undefined || (op.name === 'builtin.module' && isOutermost);
    return [{ header, print, isWhole, step: `${header.when} ${header.name}` }];
  });
  const outputs = chunks.slice(first).filter(({ role }) => role === 'result' || role === 'source');
  const results = yield* printsOf(outputs, buffer);
  const isSingle = outputs.length === 1 && outputs[0].role === 'result';
  const starts = [0, ...(isSingle ? [] : laterStarts(dumps, results.length, buffer))];
  const parts = starts.map((start, index) => dumps.slice(start, starts[index + 1]));
  if (!dumps.some(({ isWhole }) => isWhole)) return [{ dumps, results }];
  const passed = parts.filter((part) => !part.some(({ header }) => header.hasFailed));
  // An input with no function may have a result and no dump, so symbols decide where the counts differ.
  const symbolsOf = ({ inner }: Print): string => inner.map(({ symbolName }) => symbolName).join();
  const resultOf = new Map<Dump[], Print[]>();
  let next = 0;
  for (const part of passed) {
    const last = part.filter(({ isWhole }) => isWhole).at(-1);
    const symbols = last && symbolsOf(last.print);
    const index =
      passed.length === results.length
        ? next
        : results.findIndex((result, at) => at >= next && symbolsOf(result) === symbols);
    if (index < 0) continue;
    resultOf.set(part, [results[index]]);
    next = index + 1;
  }
  return parts.map((part) => ({ dumps: part, results: resultOf.get(part) ?? [] }));
}

const isOnModule = ({ header }: Dump): boolean => (header.target?.name ?? 'builtin.module') === 'builtin.module';

function laterStarts(dumps: readonly Dump[], resultCount: number, buffer: TextBuffer): number[] {
  const wholes = dumps.flatMap((dump, index) => (dump.isWhole ? [index] : []));
  // Under module scope a function pass is dumped once for each function, and inputs differ in how many they have.
  const onModule = wholes.filter((index) => isOnModule(dumps[index]));
  const steps = onModule.map((index) => dumps[index].step);
  const repeatsAfter = (period: number): boolean =>
    steps.length % period === 0 && steps.every((step, index) => step === steps[index % period]);
  const isCounted =
    resultCount > 1 &&
    steps.length > 0 &&
    Number.isInteger(steps.length / resultCount) &&
    repeatsAfter(steps.length / resultCount);
  const period = isCounted ? steps.length / resultCount : steps.findIndex((_, index) => repeatsAfter(index + 1)) + 1;
  const roundEnds = new Set(onModule.filter((_, index) => (index + 1) % period === 0));
  const placeOf = ({ op, chunk }: Print): string => ownPlaces(op, buffer, inlinerFor(chunk, buffer)).join();
  const leading = countSteps(dumps.slice(0, wholes[0]));
  let hasRoundEnded = false;

  const startsInput = (previous: number, index: number): boolean => {
    const [last, dump] = [dumps[previous], dumps[index]];
    const [from, to] = [placeOf(last.print), placeOf(dump.print)];
    if (from && to) return from !== to;
    if (dumps.slice(previous, index).some(({ header }) => header.hasFailed)) return true;
    if (index === previous + 1 && last.header.when === 'after' && dump.header.when === 'before')
      return dump.step === dumps[wholes[0]].step && last.print.hash !== dump.print.hash;
    if (isCounted && hasRoundEnded && isOnModule(dump)) return true;
    if (dump.step !== dumps[wholes[0]].step) return false;
    const symbols = new Set(last.print.inner.map(({ symbolName }) => symbolName));
    if (symbols.size > 0 && !dump.print.inner.some(({ symbolName }) => symbols.has(symbolName))) return true;
    if (!hasRoundEnded && steps.length > 0) return false;
    return likeness(last.print, dump.print, buffer) < SAME_INPUT_LIKENESS;
  };

  return wholes.slice(1).flatMap((index, order) => {
    const previous = wholes[order];
    if (isOnModule(dumps[previous])) hasRoundEnded = roundEnds.has(previous);
    if (!startsInput(previous, index)) return [];
    hasRoundEnded = false;
    return [index - leadLength(dumps.slice(previous, index + 1), leading, countKeys([dumps[wholes[0]].print]))];
  });
}

/** How many of the dumps between two inputs' modules belong to the second, whose pipeline starts on functions. */
function leadLength(dumps: readonly Dump[], leading: StepCounts, firstKeys: Map<string, number>): number {
  const [before, after] = [dumps[0], dumps[dumps.length - 1]].map(({ print }) => countKeys([print]));
  const runs = new Map<string, number>();
  for (const [key, steps] of leading)
    for (const [step, count] of steps) runs.set(step, count / (firstKeys.get(key) ?? 1));
  const taken = new Map<string, number>();
  const between = dumps.slice(1, -1).reverse();
  const length = between.findIndex(({ print: { key }, step }) => {
    const count = increment(taken, `${step} ${key}`);
    return before.has(key) && count > (runs.get(step) ?? 0) * (after.get(key) ?? 0);
  });
  return length < 0 ? between.length : length;
}

/** By the printed op's key, then by step. */
export type StepCounts = Map<string, Map<string, number>>;

export function countSteps(dumps: readonly Dump[]): StepCounts {
  const counts: StepCounts = new Map();
  for (const { print, step } of dumps) {
    const steps = counts.get(print.key) ?? new Map<string, number>();
    counts.set(print.key, steps);
    increment(steps, step);
  }
  return counts;
}

export function countKeys(prints: readonly Print[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { key } of prints.flatMap(printsIn)) increment(counts, key);
  return counts;
}

export function increment(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
