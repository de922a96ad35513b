/** What a RUN command hands to FileCheck. */
import { basename } from 'node:path';
import type { RunCommand } from '../../lit/run-lines';
import { execute, inScratch, withOwnPath } from './execute';
import { planOf, Unrunnable } from './plan';
import type { LitTest } from './test';

export interface RunOutput {
  /** What FileCheck would read, or with no FileCheck what the command prints. Empty where nothing could run. */
  readonly stdout: string;
  readonly stderr: string;
  /** Why the command did not succeed, for the user. What was printed until then is kept. */
  readonly fault: string | undefined;
}

/**
 * Runs `command` up to its FileCheck. It is one of the test's, or one made with `wordsOf`. If it names `%t`, the
 * test's commands that start before it run first, since they may write that file.
 */
export function outputOfRun(
  test: LitTest,
  command: RunCommand,
  tools: readonly string[],
  signal?: AbortSignal,
): Promise<RunOutput> {
  const needsEarlier = command.words.some(({ text }) => /%\/?[tT]/.test(text));
  const commands = [...test.commands.filter(({ start }) => needsEarlier && start < command.start), command];
  return inScratch(test, tools, async (places) => {
    let output: RunOutput = { stdout: '', stderr: '', fault: undefined };
    try {
      for (const plan of commands.map((each) => planOf(each, places, true))) {
        const { stdout, stderr, failure } = await execute(plan, places, false, signal);
        const ending = failure?.outcome.hasSucceeded ? 'succeeded, but should fail' : 'failed';
        const fault = failure && `${basename(failure.stage.program)} ${failure.outcome.fault ?? ending}`;
        output = { stdout: withOwnPath(stdout, places), stderr: withOwnPath(stderr, places), fault };
        if (fault) break;
      }
      return output;
    } catch (error) {
      if (error instanceof Unrunnable) return { stdout: '', stderr: '', fault: error.message };
      throw error;
    }
  });
}
