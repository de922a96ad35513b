/** Runs the user's compiler once: without a shell, for a limited time, and keeping a limited amount of its output. */
import type { ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { causeOf } from '../file-errors';

export interface Invocation {
  /** An absolute path, or a name to find on PATH. */
  readonly program: string;
  readonly args: readonly string[];
  readonly input: string | Uint8Array;
  readonly keepsOutput?: boolean;
  readonly signal?: AbortSignal;
  readonly seconds?: number;
}

export interface Outcome {
  readonly hasStarted: boolean;
  readonly hasSucceeded: boolean;
  /** Why it did not run to an orderly end. Follows the program's name. */
  readonly fault: string | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

const TIME_LIMIT_SECONDS = 30;
const MOST_MEGABYTES = { stdout: 128, stderr: 4 } as const;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const running = new Set<ChildProcess>();
let isWatchingExit = false;

export async function runCompiler(invocation: Invocation): Promise<Outcome> {
  const { program, args, input, keepsOutput, signal, seconds = TIME_LIMIT_SECONDS } = invocation;
  // Loaded late for a quick start. The launcher's script has no `import()`.
  const { spawn } = require('node:child_process') as typeof import('node:child_process');
  const kept = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const outcome = (hasStarted: boolean, fault: string | undefined, code?: number | null): Outcome => ({
    hasStarted,
    hasSucceeded: code === 0 && !fault,
    fault,
    stdout: Buffer.concat(kept.stdout).toString(),
    stderr: Buffer.concat(kept.stderr).toString(),
  });
  if (signal?.aborted) return outcome(false, 'was cancelled');

  return new Promise<Outcome>((resolve, reject) => {
    const child = spawn(program, args, {
      // Never the workspace: Windows, and a PATH with `.` in it, look for a bare name in the working folder.
      cwd: dirname(process.execPath),
      stdio: ['pipe', keepsOutput ? 'pipe' : 'ignore', 'pipe'],
      // A group of its own, so that what a wrapper script starts ends with it.
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    });
    child.on('error', reject);
    if (child.pid === undefined) return;
    endWithUs(child);

    let fault: string | undefined;
    const stop = (reason: string): void => {
      fault ??= reason;
      kill(child);
    };
    const cancel = (): void => stop('was cancelled');
    const timer = setTimeout(stop, seconds * 1000, `did not finish in ${seconds} s`);
    signal?.addEventListener('abort', cancel);
    for (const name of ['stdout', 'stderr'] as const) {
      let room = MOST_MEGABYTES[name] << 20;
      child[name]?.on('data', (data: Buffer) => {
        room -= data.length;
        if (room >= 0) kept[name].push(data);
        else stop(`printed more than ${MOST_MEGABYTES[name]} MB`);
      });
    }
    // A tool that leaves before it has read everything says why by its exit.
    child.stdin?.on('error', () => undefined).end(input);
    child.on('close', (code, endingSignal) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      running.delete(child);
      if (code !== 0 && code !== 1) fault ??= `crashed (${endingSignal ?? `exit code ${code}`})`;
      resolve(outcome(true, fault, code));
    });
  }).catch((error) => outcome(false, `cannot be run: ${causeOf(error)}`));
}

function kill(child: ChildProcess): void {
  try {
    if (HAS_PROCESS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGKILL');
  } catch {
    // It has ended already.
  }
  child.stdout?.destroy();
  child.stderr?.destroy();
}

/** Outside our process group, the child would outlive an interrupt. */
function endWithUs(child: ChildProcess): void {
  running.add(child);
  if (isWatchingExit) return;
  isWatchingExit = true;
  process.on('exit', () => running.forEach(kill));
  for (const signal of ENDING_SIGNALS) {
    process.once(signal, () => {
      running.forEach(kill);
      process.kill(process.pid, signal);
    });
  }
}
