/** Runs planned pipelines in a temporary folder. Their programs take turns, so a test holds one core at a time. */
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, sep } from 'node:path';
import { type Outcome, runCompiler } from '../compiler/process';
import { causeOf } from '../file-errors';
import { isFileCheck, type Pipeline, type Places, type Sink, type Stage, Unrunnable } from './plan';
import type { LitTest } from './test';

export interface Execution {
  /** What the last program that ran gave to its pipe. */
  readonly stdout: string;
  /** What the programs printed for the user. */
  readonly stderr: string;
  /** The program that failed the command. The rest of its pipeline did not run. */
  readonly failure?: { readonly stage: Stage; readonly outcome: Outcome };
}

const NOTHING: Buffer = Buffer.alloc(0);
/** Windows has no signals. A program that aborts exits with 3, and one that faults with a status from here up. */
const FIRST_WINDOWS_FAULT = 0x80000000;
const scratches = new Set<string>();

/** Calls `use` with a copy of the text in a new temporary folder, and then removes that. */
export async function inScratch<T>(
  { path, text }: LitTest,
  tools: readonly string[],
  use: (places: Places) => Promise<T>,
): Promise<T> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'mlir-gpu-')));
  if (scratches.size === 0) process.once('exit', removeScratches);
  scratches.add(scratch);
  try {
    const copy = join(scratch, 'source', basename(path ?? 'untitled.mlir'));
    mkdirSync(dirname(copy));
    writeFileSync(copy, text);
    return await use({ tools, scratch, copy, path });
  } finally {
    scratches.delete(scratch);
    if (scratches.size === 0) process.off('exit', removeScratches);
    remove(scratch);
  }
}

const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
const removeScratches = (): void => scratches.forEach(remove);

/** The user knows the file by its own path, not the copy's. */
export const withOwnPath = (text: string, { copy, path }: Places): string =>
  text.split(copy).join(path ?? basename(copy));

export function hasCrashed({ ending }: Outcome): boolean {
  if (typeof ending !== 'number') return ending !== undefined;
  // A wrapper script passes a signal on as 128 and its number.
  return process.platform === 'win32' ? ending === 3 || ending >= FIRST_WINDOWS_FAULT : ending > 128 && ending < 160;
}

/** As in lit, any program that fails makes its pipeline fail. Throws `Unrunnable`. */
export async function execute(
  pipelines: readonly Pipeline[],
  places: Places,
  isOneChunk: boolean,
  signal: AbortSignal | undefined,
): Promise<Execution> {
  let [stdout, stderr] = [NOTHING, ''];
  let failure: Execution['failure'];
  for (const { after, stages } of pipelines) {
    if (stages.length === 0 || after === (failure ? '&&' : '||')) continue;
    [stdout, failure] = [NOTHING, undefined];
    for (const stage of stages) {
      // A chunk need not have lines for each prefix of the file.
      const isLenient = isOneChunk && isFileCheck(stage.program);
      const outcome = await runCompiler({
        program: stage.program,
        args: isLenient
          ? [...stage.args.filter((arg) => !/^--?allow-unused-prefixes/.test(arg)), '--allow-unused-prefixes']
          : stage.args,
        input: stage.inputFile === undefined ? stdout : read(stage.inputFile),
        keepsOutput: true,
        folder: places.scratch,
        mergesIn: stage.stdout === stage.stderr ? join(places.scratch, 'source', '.merged') : undefined,
        signal,
      });
      stdout = NOTHING;
      if (isLenient && outcome.stderr.startsWith('error: no check strings found')) continue;
      const deliver = (sink: Sink, bytes: Buffer): void => {
        if (sink === 'pipe') stdout = bytes;
        else if (sink === 'log') stderr += bytes.toString();
        else if (sink !== 'nowhere') write(sink, bytes, places);
      };
      deliver(stage.stdout, outcome.stdoutBytes);
      if (stage.stderr !== stage.stdout) deliver(stage.stderr, Buffer.from(outcome.stderr));
      const result = hasCrashed(outcome) ? 'crash' : outcome.ending === 0 ? 'success' : 'failure';
      if (outcome.ending !== undefined && result === stage.expects) continue;
      failure = { stage, outcome };
      break;
    }
    if (failure && failure.outcome.ending === undefined) break;
  }
  return { stdout: stdout.toString(), stderr, failure };
}

function read(path: string): Buffer {
  try {
    // A device or a pipe may never end.
    return statSync(path).isFile() ? readFileSync(path) : NOTHING;
  } catch (error) {
    throw new Unrunnable(`${path} cannot be read: ${causeOf(error)}`, false);
  }
}

function write({ path, appends }: Extract<Sink, object>, bytes: Buffer, { scratch }: Places): void {
  try {
    // An earlier command may have made a link that leads out of the folder.
    const isThere = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
    if (!(realpathSync(isThere ? path : dirname(path)) + sep).startsWith(scratch + sep))
      throw new Error('it leads out of the temporary folder');
    writeFileSync(path, bytes, { flag: appends ? 'a' : 'w' });
  } catch (error) {
    throw new Unrunnable(`${path} cannot be written: ${causeOf(error)}`, false);
  }
}
