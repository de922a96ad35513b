/** Works out a test's new CHECK lines, by running its RUN lines up to FileCheck. */
import type { OffsetRange } from '../../analysis/diagnostic';
import { Analysis } from '../../document/analysis';
import { type CheckedOutput, checkEdits, directiveLinesIn } from '../../features/checks/rewrite';
import type { Chunk } from '../../ir/chunk';
import { pipelinesOf, type RunCommand, runCommandsIn } from '../../lit/run-lines';
import { isFileCheck, Unrunnable } from './plan';
import { outputOfRun } from './run-output';
import { commandOn, type Toolchain } from './show';
import { litTestOf, runsByChunk } from './test';

/** A command that ends in FileCheck. */
interface Checker {
  readonly command: RunCommand;
  readonly prefixes: readonly string[];
  readonly options: string;
}

const PREFIX_OPTION = /-check-prefix(?:es)?[=\s]([\w,-]+)/g;
const SEPARATOR = /^\/\/ -----\r?\n/m;
const MOST_OUTPUT_MEGABYTES = 4;

export function checkersIn(commands: readonly RunCommand[]): Checker[] {
  return commands.flatMap((command) => {
    const stage = pipelinesOf(command).at(-1)?.at(-1) ?? [];
    if (!isFileCheck(stage[0]?.text ?? '') || !stage.some(({ text }) => text === '%s')) return [];
    const options = stage.map(({ text }) => text).join(' ');
    const named = Array.from(options.matchAll(PREFIX_OPTION)).flatMap(([, list]) => list.split(','));
    return { command, options, prefixes: named.length > 0 ? named : ['CHECK'] };
  });
}

/** The edits fit the text as it is at the call. `line` is as in `UpdateChecksParams`. Throws `Unrunnable`. */
export async function updateChecks(
  edited: Analysis,
  path: string | undefined,
  line: number | undefined,
  toolchain: Toolchain,
): Promise<(OffsetRange & { text: string })[]> {
  const analysis = new Analysis(edited.buffer.slice(), edited.environment);
  analysis.work(Number.POSITIVE_INFINITY);
  const { buffer } = analysis;
  const commands = runCommandsIn(buffer);
  const checkers = checkersIn(commands);
  const named = line === undefined ? undefined : commandOn(analysis, commands, line);
  const asked = checkers.filter(({ command }) => !named || command === named);
  if (asked.length === 0)
    throw new Unrunnable(`${named ? 'this RUN line does not end' : 'no RUN line ends'} in 'FileCheck %s'`);
  if (analysis.chunks.length > 1 && !runsByChunk(commands))
    throw new Unrunnable('the file has several parts, and no RUN line has --split-input-file');
  const isWhole = line === undefined || named !== undefined;
  const chunks = isWhole ? analysis.chunks : [analysis.chunkAt(buffer.offsetAt({ line, character: 0 }))];

  const isUsed = (prefix: string): boolean => chunks.some((chunk) => directiveLinesIn(buffer, chunk, prefix).size > 0);
  const inUse = asked.filter(({ prefixes }) => prefixes.some(isUsed));
  const prefixes = new Set(
    (inUse.length > 0 ? inUse : [asked[0]]).map((checker) => prefixOf(checker, checkers, isUsed)),
  );
  const outputs: CheckedOutput[] = [];
  for (const prefix of prefixes) {
    let agreed: { texts: string[]; line: number } | undefined;
    // The new lines must hold for every command that reads them.
    for (const checker of checkers.filter((each) => each.prefixes.includes(prefix))) {
      const own = buffer.lineAt(checker.command.start) + 1;
      const option = /-(match-full-lines|input-file)/.exec(checker.options)?.[1];
      if (option) throw new Unrunnable(`FileCheck has --${option} on line ${own}`);
      const other = checker.prefixes.find((each) => each !== prefix && isUsed(each));
      if (other)
        throw new Unrunnable(
          `line ${own} reads ${prefix} and ${other} together, so lines for the whole output would clash with those of ${other}`,
        );
      const texts = await outputsOf(analysis, path, chunks, checker.command, toolchain);
      if (agreed?.texts.some((text, index) => text.trim() !== texts[index].trim()))
        throw new Unrunnable(
          `lines ${agreed.line} and ${own} share ${prefix} but print different text; give each its own --check-prefix`,
        );
      agreed ??= { texts, line: own };
    }
    if (agreed?.texts.every((text) => text.trim() === ''))
      throw new Unrunnable(`line ${agreed.line} prints nothing to check`);
    for (const [index, output] of agreed?.texts.entries() ?? []) outputs.push({ chunk: chunks[index], prefix, output });
  }
  return checkEdits(analysis, outputs, path ?? 'untitled.mlir');
}

/** One that has lines already, or else one that no other command reads. */
function prefixOf(checker: Checker, all: readonly Checker[], isUsed: (prefix: string) => boolean): string {
  const isOwn = (prefix: string): boolean => all.every((each) => each === checker || !each.prefixes.includes(prefix));
  return checker.prefixes.find(isUsed) ?? checker.prefixes.find(isOwn) ?? checker.prefixes[0];
}

/** One for each chunk. */
async function outputsOf(
  analysis: Analysis,
  path: string | undefined,
  chunks: readonly Chunk[],
  command: RunCommand,
  { tools, signal }: Toolchain,
): Promise<string[]> {
  const run = async (line?: number): Promise<string> => {
    const { stdout, stderr, fault } = await outputOfRun(litTestOf(analysis, path, line), command, tools, signal);
    const error = /^.*error: .*/m.exec(stderr)?.[0];
    if (fault) throw new Unrunnable(error ? `${fault}: ${error}` : fault);
    if (stdout.length > MOST_OUTPUT_MEGABYTES << 20)
      throw new Unrunnable(`the output is over ${MOST_OUTPUT_MEGABYTES} MB`);
    return stdout;
  };
  if (chunks.length > 1) {
    const sections = (await run()).split(SEPARATOR);
    if (sections.length === chunks.length) return sections;
  }
  // Old releases print no separators, and a second compiler in the pipe drops them.
  const outputs: string[] = [];
  for (const chunk of chunks) outputs.push(await run(analysis.buffer.lineAt(chunk.start)));
  return outputs;
}
