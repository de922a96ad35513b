/** The text behind "Show the output" and "Dump all passes". */
import type { OutputParams } from '../../../../shared/messages';
import type { Analysis } from '../../document/analysis';
import { pipelinesOf, type RunCommand, type Word, wordsOf } from '../../lit/run-lines';
import { OPTIMIZER, programOf } from '../../lit/splitting';
import { Unrunnable } from './plan';
import { outputOfRun } from './run-output';
import { litTestOf } from './test';

export const REPRODUCER_RESOURCE = 'mlir_reproducer';
/** Locations let an op be followed from pass to pass, and one thread keeps the dumps in order. */
const DUMP_OPTIONS = ['--mlir-print-ir-after-all', '--mlir-print-debuginfo', '--mlir-disable-threading'];

export interface Toolchain {
  readonly tools: readonly string[];
  /** The user's `mlir-opt`, if they named one. */
  readonly compiler?: string;
  readonly signal?: AbortSignal;
}

const word = (text: string, isOperator = false): Word => ({ start: 0, end: 0, text, isOperator });
const programIn = (stage: readonly Word[]): string => programOf(stage.map(({ text }) => text));
const isOptimizer = (stage: readonly Word[]): boolean => OPTIMIZER.test(programIn(stage));
export const runsOptimizer = (command: RunCommand): boolean => pipelinesOf(command).flat().some(isOptimizer);

export const commandOn = (
  { buffer }: Analysis,
  commands: readonly RunCommand[],
  line: number,
): RunCommand | undefined =>
  commands.find(({ start, end }) => buffer.lineAt(start) <= line && line <= buffer.lineAt(end));

/** Reads the analysis at once, so it may be edited while this runs. Throws `Unrunnable`. */
export async function outputText(
  analysis: Analysis,
  path: string | undefined,
  { line, pipeline, isReproducer, dumpsPasses }: Omit<OutputParams, 'textDocument'>,
  { tools, compiler, signal }: Toolchain,
): Promise<string> {
  const test = litTestOf(analysis, path);
  const { commands } = test;
  let command: RunCommand | undefined;
  if (isReproducer || typeof pipeline === 'string') {
    if (isReproducer && !test.text.includes(REPRODUCER_RESOURCE))
      throw new Unrunnable(`the file has no ${REPRODUCER_RESOURCE} resource`);
    const own = commands.flatMap(pipelinesOf).flat().find(isOptimizer);
    const args = new Set([
      ...(isReproducer ? ['--run-reproducer'] : optionsOf(pipeline ?? '')),
      ...(analysis.chunks.length > 1 ? ['--split-input-file'] : []),
      '--allow-unregistered-dialect',
    ]);
    const program = own ? programIn(own) : (compiler ?? 'mlir-opt');
    command = { start: 0, end: 0, words: [program, '%s', ...args].map((text) => word(text)) };
  } else if (typeof line === 'number') command = commandOn(analysis, commands, line);
  else command = commands.find(runsOptimizer) ?? commands[0];
  if (!command) throw new Unrunnable(commands.length > 0 ? 'that line is no RUN line' : 'the file has no RUN line');

  const { stdout, stderr, fault } = await outputOfRun(test, dumpsPasses ? dumping(command) : command, tools, signal);
  if (fault && !stdout && !stderr) throw new Unrunnable(fault);
  const said = [dumpsPasses ? '' : stderr.trimEnd(), fault ?? ''].filter(Boolean).join('\n');
  const comments = said ? `\n${said.replace(/^/gm, '// ')}\n` : '';
  return (dumpsPasses ? stderr : '') + stdout + comments;
}

/** A pipeline is typed as options, as `op(passes)`, or as passes alone. */
function optionsOf(pipeline: string): string[] {
  const typed = pipeline.trim().replaceAll('%', '%%');
  if (typed === '') return [];
  if (!typed.startsWith('-'))
    return [`--pass-pipeline=${/^(?:builtin\.module|any)\s*\(/.test(typed) ? typed : `builtin.module(${typed})`}`];
  const words = wordsOf(typed, []);
  const operator = words.find(({ isOperator }) => isOperator);
  if (operator) throw new Unrunnable(`a pipeline holds passes and options only, not '${operator.text}'`);
  return words.map(({ text }) => text);
}

/** The command up to its last optimizer, each of which dumps its passes. */
function dumping(command: RunCommand): RunCommand {
  const stages = pipelinesOf(command).find((each) => each.some(isOptimizer)) ?? [];
  const kept = stages.slice(0, stages.findLastIndex(isOptimizer) + 1);
  if (kept.length === 0 && command.start > 0) throw new Unrunnable('the RUN line runs no tool like mlir-opt');
  const words = (kept.length > 0 ? kept : [command.words]).flatMap((stage, index, all) => {
    const isWrite = (each: Word | undefined): boolean => Boolean(each?.isOperator && each.text.endsWith('>'));
    const own = stage.filter((each, at) => each.text !== '2>&1' && !isWrite(each) && !isWrite(stage[at - 1]));
    const isLast = index === all.length - 1;
    const isNew = (option: string): boolean => !own.some(({ text }) => option === text.replace(/^-+/, '--'));
    const options = isLast || isOptimizer(stage) ? DUMP_OPTIONS.filter(isNew) : [];
    // Dumps go to standard error, of which little is kept.
    return [...own, ...options.map((text) => word(text)), word(isLast ? '2>&1' : '|', true)];
  });
  return { ...command, words };
}
