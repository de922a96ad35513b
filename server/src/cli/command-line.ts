/** Turns the program's arguments into a command. */
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { LOG_LEVELS, type LogLevel } from '../../../shared/settings';
import { PINNABLE_RELEASES } from '../analysis/release/choice';
import type { Settings } from '../project/settings';

export const FORMATS = ['text', 'json'] as const;

export interface CheckCommand {
  readonly mode: 'check';
  readonly settings: Settings;
  readonly format: (typeof FORMATS)[number];
  readonly verifiesDiagnostics: boolean;
  readonly paths: readonly string[];
}

export type Command =
  | { readonly mode: 'help' | 'version' }
  | { readonly mode: 'serve'; readonly settings: Settings; readonly log: LogLevel }
  | CheckCommand;

export class UsageError extends Error {}

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
  llvm: { type: 'string' },
  format: { type: 'string' },
  'verify-diagnostics': { type: 'boolean' },
  log: { type: 'string' },
  // Editors pass these. The protocol library reads the last one for itself.
  stdio: { type: 'boolean' },
  pretty: { type: 'boolean' },
  'input-style': { type: 'string' },
  clientProcessId: { type: 'string' },
} as const satisfies ParseArgsConfig['options'];

type Parsed = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>;

export function parseCommandLine(args: readonly string[]): Command {
  const { values, positionals } = parse(args);
  if (values.help) return { mode: 'help' };
  if (values.version) return { mode: 'version' };
  const settings: Settings = { llvm: oneOf('llvm', values.llvm, PINNABLE_RELEASES) };
  const log = oneOf('log', values.log, LOG_LEVELS) ?? 'error';
  const format = oneOf('format', values.format, FORMATS);
  oneOf('input-style', values['input-style'], ['standard']);

  const verifiesDiagnostics = values['verify-diagnostics'] === true;
  const [name, ...paths] = positionals;
  if (name === undefined) {
    if (format) throw new UsageError("--format is an option of the 'check' command");
    if (verifiesDiagnostics) throw new UsageError("--verify-diagnostics is an option of the 'check' command");
    return { mode: 'serve', settings, log };
  }
  if (name !== 'check')
    throw new UsageError(`unknown command '${name}'; to check a file, run 'mlir-gpu-lsp check PATH'`);
  if (paths.length === 0) throw new UsageError("'check' needs a file, a folder, or '-' for standard input");
  return { mode: 'check', settings, format: format ?? 'text', verifiesDiagnostics, paths };
}

function parse(args: readonly string[]): Parsed {
  const optionsEnd = args.includes('--') ? args.indexOf('--') : args.length;
  try {
    return parseArgs({
      args: args.map((arg, index) => (index < optionsEnd ? fromLlvmSpelling(arg) : arg)),
      options: OPTIONS,
      allowPositionals: true,
    });
  } catch (error) {
    // Node goes on to explain its own conventions; the first sentence is the cause.
    throw new UsageError((error as Error).message.split(/\.\s/)[0]);
  }
}

/** LLVM's tools take a long option after one dash, and a value after a flag. */
function fromLlvmSpelling(arg: string): string {
  return arg.replace(/^-(?=[a-z][\w-])/, '--').replace(/^--pretty=.*/, '--pretty');
}

function oneOf<T>(option: string, value: string | undefined, choices: readonly T[]): T | undefined {
  if (value === undefined) return undefined;
  const choice = choices.find((each) => String(each) === value);
  if (choice === undefined)
    throw new UsageError(`--${option} does not take '${value}'; it takes ${choices.join(', ')}`);
  return choice;
}
