/** Runs a case. A contained fault counts too: `reportFault` throws until a handler is set. */
import assert, { AssertionError } from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { createContext, Script } from 'node:vm';
import type { OffsetRange } from '../../server/src/analysis/diagnostic';
import { Analysis } from '../../server/src/document/analysis';
import { DEFAULT_ENVIRONMENT, type Environment } from '../../server/src/document/environment';
import { applyEdit } from '../../test/support/edits';
import type { Case } from './cases';
import { AT_RANGE, type Features, OF_DOCUMENT } from './features';

export interface Failure {
  /** The same for failures that are likely to have one cause. */
  readonly kind: string;
  readonly detail: string;
}

export const HANG = 'hang';
/** A case takes milliseconds. */
const HANG_MILLISECONDS = 10_000;

// A script's timeout is the one way to stop a loop in this thread.
const context = createContext({});
const script = new Script('run()');

export function failureOf(fuzzCase: Case): Failure | undefined {
  const progress = { feature: '' };
  context.run = () => run(fuzzCase, progress);
  try {
    script.runInContext(context, { timeout: HANG_MILLISECONDS });
    return undefined;
  } catch (thrown) {
    const { code, message, stack = String(thrown) } = Object(thrown) as NodeJS.ErrnoException;
    if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return { kind: HANG, detail: `in ${progress.feature}` };
    if (thrown instanceof AssertionError) {
      return { kind: `${progress.feature}: ${message.split('\n')[0]}`, detail: message };
    }
    return { kind: `exception ${/^\s+(at .*:\d+.*)/m.exec(stack)?.[1] ?? stack}`, detail: stack };
  }
}

function run({ text: original, release, target, sliceLength, steps }: Case, progress: { feature: string }): void {
  const environment: Environment = {
    ...DEFAULT_ENVIRONMENT,
    release: release ? { value: release, origin: 'the case' } : undefined,
    target: target ? { value: target, origin: 'the case' } : undefined,
  };
  const edited = new Analysis(original, environment, sliceLength);
  if (!sliceLength) edited.finish();
  let text = original;
  let fresh: Analysis | undefined;

  function compare(features: Features, range: OffsetRange, reference: Analysis): void {
    for (const [name, ask] of Object.entries(features)) {
      progress.feature = name;
      const [actual, expected] = [ask(edited, range), ask(reference, range)];
      assertInside(expected, text.length);
      if (!isDeepStrictEqual(actual, expected))
        assert.fail(`edited differs from fresh\n${difference(actual, expected)}`);
    }
  }

  for (const step of steps) {
    progress.feature = 'the analysis';
    if (step.kind === 'work') edited.work(-1);
    else if (step.kind === 'finish') assertInside(edited.finish().diagnostics(), text.length);
    else if (step.kind === 'edit') {
      text = applyEdit(text, step);
      edited.edit(step.start, step.end, step.text);
      fresh = undefined;
    } else {
      edited.finish();
      if (!fresh) {
        fresh = new Analysis(text, environment).finish();
        compare(OF_DOCUMENT, step, fresh);
      }
      compare(AT_RANGE, { start: step.start, end: step.end }, fresh);
    }
  }
}

function assertInside(answer: unknown, length: number): void {
  if (typeof answer !== 'object' || answer === null) return;
  if ('start' in answer && 'end' in answer) {
    const { start, end } = answer as OffsetRange;
    if (!(start >= 0 && start <= end && end <= length)) {
      assert.fail(`range outside the document\n${JSON.stringify(answer)} in a length of ${length}`);
    }
  }
  for (const part of Object.values(answer)) assertInside(part, length);
}

const difference = (actual: unknown, expected: unknown): string =>
  new AssertionError({ actual, expected, operator: 'deepStrictEqual' }).message;
