/** Runs a lit test's RUN lines, or hands it to the user's lit, and gives the verdict. */
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { TestResult } from '../../../../shared/messages';
import { SETTINGS_SECTION } from '../../../../shared/settings';
import { runCompiler } from '../compiler/process';
import { type Execution, execute, hasCrashed, inScratch, withOwnPath } from './execute';
import { causeIn, type Failure, failuresIn } from './failures';
import { type Places, planOf, Unrunnable } from './plan';
import type { LitTest } from './test';
import { findTool } from './tools';

const LIT = 'llvm-lit';
const LIT_SECONDS = 120;
const LIT_VERDICT = /^(PASS|FLAKYPASS|XFAIL|FAIL|XPASS|TIMEOUT|UNSUPPORTED|UNRESOLVED): .*/m;
/** Of each stream of each command, in characters. */
const LONGEST_OUTPUT = 100_000;

export async function runTest(test: LitTest, tools: readonly string[], signal?: AbortSignal): Promise<TestResult> {
  if (test.commands.length === 0) return skipped('it has no RUN line');
  try {
    return await inScratch(test, tools, (places) => runCommands(test, places, signal));
  } catch (error) {
    if (!(error instanceof Unrunnable)) throw error;
    return error.suitsLit && tools.length > 0 ? runWithLit(test, tools, error.message, signal) : skipped(error.message);
  }
}

const skipped = (cause: string): TestResult => ({
  passed: false,
  skipped: true,
  output: `Cannot run this test: ${cause}.`,
});

async function runCommands(test: LitTest, places: Places, signal: AbortSignal | undefined): Promise<TestResult> {
  // All are planned first, so that nothing runs of a test that cannot run whole.
  const plans = test.commands.map((command) => planOf(command, places));
  if (test.condition) throw new Unrunnable(`only lit can judge '${test.condition}'`);
  let output = '';
  for (const [index, plan] of plans.entries()) {
    const line = test.commandLines[index];
    const execution = await execute(plan, places, test.isOneChunk, signal);
    const written = test.commands[index].words.map(({ text }) => (/\s/.test(text) ? `'${text}'` : text));
    output += `RUN at line ${line + 1}: ${written.join(' ')}\n`;
    output += withOwnPath(clipped(execution.stdout) + clipped(execution.stderr), places);
    if (!execution.failure) continue;
    const failures = failuresOf(execution.failure, line, places);
    const summary = failures.map((each) => `Failed at line ${each.line + 1}: ${each.message}\n`);
    return { passed: false, output: output + summary.join(''), failures };
  }
  return { passed: true, output, failures: [] };
}

/** What has no line of its own goes on `line`, the command's. */
function failuresOf({ stage, outcome }: NonNullable<Execution['failure']>, line: number, places: Places): Failure[] {
  const log = stage.stdout === stage.stderr ? outcome.stdout : outcome.stderr;
  const onCommand = (what: string): Failure[] => [
    { line, message: withOwnPath([`${basename(stage.program)} ${what}`, ...causeIn(log)].join('\n'), places) },
  ];
  if (outcome.ending === undefined || hasCrashed(outcome)) return onCommand(outcome.fault ?? 'crashed');
  if (stage.expects !== 'success')
    return onCommand(`exited with ${outcome.ending}, but 'not' expects a ${stage.expects}`);
  const placed = failuresIn(log, places.copy).map((each) => ({ ...each, message: withOwnPath(each.message, places) }));
  return placed.length > 0 ? placed : onCommand(`exited with ${outcome.ending}`);
}

async function runWithLit(
  { path, wholeText, commandLines }: LitTest,
  tools: readonly string[],
  need: string,
  signal: AbortSignal | undefined,
): Promise<TestResult> {
  const program = findTool(LIT, tools);
  if (!program) return skipped(`${need}, and no folder of ${SETTINGS_SECTION}.tools has ${LIT}`);
  // lit finds a test's configuration from its place, so it cannot run a copy.
  const saved = path === undefined ? undefined : await readFile(path, 'utf8').catch(() => undefined);
  if (path === undefined || saved === undefined || asLines(saved) !== asLines(wholeText))
    return skipped(`${need}. Save the file, and ${LIT} will run it`);
  const outcome = await runCompiler({
    program,
    args: ['-v', path],
    input: '',
    keepsOutput: true,
    seconds: LIT_SECONDS,
    signal,
  });
  const output = `${LIT} ran the whole file, since ${need}.\n${clipped(outcome.stdout)}${clipped(outcome.stderr)}`;
  const [summary, verdict] = LIT_VERDICT.exec(outcome.stdout) ?? [];
  if (verdict === 'UNSUPPORTED') return { passed: false, skipped: true, output };
  if (outcome.hasSucceeded) return { passed: true, output, failures: [] };
  // Its own shell quotes what each program printed.
  const log = outcome.stdout.replace(/^# \| /gm, '');
  const placed = failuresIn(log, path);
  const cause = summary ? [summary, ...(log.includes('Stack dump') ? causeIn(log) : [])] : causeIn(outcome.stderr);
  const message = [`${LIT} ${outcome.ending === undefined ? outcome.fault : 'failed'}`, ...cause].join('\n');
  return { passed: false, output, failures: placed.length > 0 ? placed : [{ line: commandLines[0], message }] };
}

const asLines = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');

function clipped(text: string): string {
  if (text.length > LONGEST_OUTPUT) return `${text.slice(0, LONGEST_OUTPUT)}\n[The rest is left out.]\n`;
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
