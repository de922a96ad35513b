/** Turns the program's arguments into a command. */
import { isAbsolute, resolve } from 'node:path';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { LOG_LEVELS, type LogLevel } from '../../../shared/settings';
import { chipFault } from '../document/chip-fault';
import { codeFault } from '../document/codes';
import { namesFixedProgram, PROGRAM_FORMS } from '../project/compiler/program';
import type { Settings } from '../project/settings';
import { PINNABLE_RELEASES } from '../releases/choice';

export const FORMATS = ['text', 'json', 'sarif', 'github'] as const;

export interface CheckCommand {
  readonly mode: 'check';
  readonly settings: Settings;
  readonly format: (typeof FORMATS)[number];
  readonly verifiesDiagnostics: boolean;
  readonly deniesWarnings: boolean;
  readonly paths: readonly string[];
}

export interface FormatCommand {
  readonly mode: 'format';
  readonly settings: Settings;
  readonly onlyChecks: boolean;
  readonly paths: readonly string[];
}

export interface MigrateCommand {
  readonly mode: 'migrate';
  readonly settings: Settings;
  readonly to: number;
  readonly action: 'write' | 'check' | 'diff';
  readonly paths: readonly string[];
}

export interface ImportCommand {
  readonly mode: 'import';
  /** Folders, TableGen files, or their JSON dumps. */
  readonly paths: readonly string[];
  readonly includes: readonly string[];
  readonly output: string;
  readonly tblgen: string | undefined;
  readonly build: string | undefined;
  readonly compiler: string | undefined;
}

export type Command =
  | { readonly mode: 'help' | 'version' }
  | { readonly mode: 'serve'; readonly settings: Settings; readonly log: LogLevel }
  | { readonly mode: 'explain'; readonly code: string | undefined }
  | CheckCommand
  | FormatCommand
  | MigrateCommand
  | ImportCommand;

export class UsageError extends Error {}

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
  llvm: { type: 'string' },
  target: { type: 'string' },
  'mlir-opt': { type: 'string' },
  tools: { type: 'string', multiple: true },
  format: { type: 'string' },
  'verify-diagnostics': { type: 'boolean' },
  'deny-warnings': { type: 'boolean' },
  check: { type: 'boolean' },
  diff: { type: 'boolean' },
  to: { type: 'string' },
  log: { type: 'string' },
  include: { type: 'string', short: 'I', multiple: true },
  output: { type: 'string', short: 'o' },
  tblgen: { type: 'string' },
  build: { type: 'string' },
  // Editors pass these. The protocol library reads the last one for itself.
  stdio: { type: 'boolean' },
  pretty: { type: 'boolean' },
  'input-style': { type: 'string' },
  clientProcessId: { type: 'string' },
} as const satisfies ParseArgsConfig['options'];

const CHECK_OPTIONS: readonly string[] = ['format', 'verify-diagnostics', 'deny-warnings'];
const FORMAT_OPTIONS: readonly string[] = ['check', 'llvm'];
const MIGRATE_OPTIONS: readonly string[] = ['to', 'diff'];
const IMPORT_OPTIONS: readonly string[] = ['include', 'output', 'tblgen', 'build'];

type Parsed = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>;

export function parseCommandLine(args: readonly string[]): Command {
  const { values, positionals } = parse(args);
  if (values.help) return { mode: 'help' };
  if (values.version) return { mode: 'version' };
  const settings: Settings = {
    llvm: oneOf('llvm', values.llvm, PINNABLE_RELEASES),
    target: valid(values.target, chipFault),
    mlirOpt: compilerFrom(values['mlir-opt'], positionals.length === 0),
  };
  const log = oneOf('log', values.log, LOG_LEVELS) ?? 'error';
  const format = oneOf('format', values.format, FORMATS);
  oneOf('input-style', values['input-style'], ['standard']);

  const verifiesDiagnostics = values['verify-diagnostics'] === true;
  const deniesWarnings = values['deny-warnings'] === true;
  const [name, ...paths] = positionals;
  if (name === 'explain') return explainCommand(paths, values);
  if (name === 'import') return importCommand(paths, values);
  if (name === 'format') return formatCommand(paths, values, settings);
  if (name === 'migrate') return migrateCommand(paths, values, settings);
  if (values.check) throw new UsageError("--check is an option of the 'format' command, and of 'migrate'");
  const ofMigrate = MIGRATE_OPTIONS.find((option) => option in values);
  if (ofMigrate) throw new UsageError(`--${ofMigrate} is an option of the 'migrate' command`);
  const misplaced = IMPORT_OPTIONS.find((option) => option in values);
  if (misplaced) throw new UsageError(`--${misplaced} is an option of the 'import' command`);
  if (name === undefined) {
    const ofCheck = CHECK_OPTIONS.find((option) => option in values);
    if (ofCheck) throw new UsageError(`--${ofCheck} is an option of the 'check' command`);
    // An editor starts the server in whichever repository is open.
    const relative = values.tools?.find((folder) => !isAbsolute(folder));
    if (relative !== undefined) throw new UsageError(`--tools does not take '${relative}'; it takes an absolute path`);
    return { mode: 'serve', settings: { ...settings, tools: values.tools }, log };
  }
  if (values.tools) throw new UsageError('--tools is an option of the server');
  if (name !== 'check')
    throw new UsageError(`unknown command '${name}'; to check a file, run 'mlir-gpu-lsp check PATH'`);
  if (paths.length === 0) throw new UsageError("'check' needs a file, a folder, or '-' for standard input");
  return { mode: 'check', settings, format: format ?? 'text', verifiesDiagnostics, deniesWarnings, paths };
}

function explainCommand(codes: readonly string[], values: Parsed['values']): Command {
  const [misplaced] = Object.keys(values);
  if (misplaced) throw new UsageError(`--${misplaced} is not an option of the 'explain' command`);
  if (codes.length > 1) throw new UsageError("'explain' takes one code");
  return { mode: 'explain', code: valid(codes[0], codeFault) };
}

function formatCommand(paths: readonly string[], values: Parsed['values'], settings: Settings): FormatCommand {
  const misplaced = Object.keys(values).find((option) => !FORMAT_OPTIONS.includes(option));
  if (misplaced) throw new UsageError(`--${misplaced} is not an option of the 'format' command`);
  if (paths.length === 0) throw new UsageError("'format' needs a file, a folder, or '-' for standard input");
  return { mode: 'format', settings, onlyChecks: values.check === true, paths };
}

function migrateCommand(paths: readonly string[], values: Parsed['values'], settings: Settings): MigrateCommand {
  const misplaced = Object.keys(values).find((option) => ![...FORMAT_OPTIONS, ...MIGRATE_OPTIONS].includes(option));
  if (misplaced) throw new UsageError(`--${misplaced} is not an option of the 'migrate' command`);
  const to = oneOf('to', values.to, PINNABLE_RELEASES);
  if (to === undefined) throw new UsageError("'migrate' needs --to=N, the LLVM release to carry the files to");
  if (Number(values.llvm) > to) throw new UsageError(`'migrate' cannot go back from LLVM ${values.llvm} to ${to}`);
  if (values.check && values.diff) throw new UsageError("'migrate' takes --check or --diff, not both");
  if (paths.length === 0) throw new UsageError("'migrate' needs a file, a folder, or '-' for standard input");
  return { mode: 'migrate', settings, to, action: values.check ? 'check' : values.diff ? 'diff' : 'write', paths };
}

function importCommand(paths: readonly string[], values: Parsed['values']): ImportCommand {
  const { include = [], output, tblgen, build, 'mlir-opt': compiler } = values;
  const misplaced = Object.keys(values).find((option) => ![...IMPORT_OPTIONS, 'mlir-opt'].includes(option));
  if (misplaced) throw new UsageError(`--${misplaced} is not an option of the 'import' command`);
  if (paths.length === 0)
    throw new UsageError("'import' needs a .td file, the .json that llvm-tblgen dumps for one, or a folder");
  if (!output) throw new UsageError("'import' needs -o TABLE.json");
  return { mode: 'import', paths, includes: include, output, tblgen, build, compiler };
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

function compilerFrom(program: string | undefined, isServer: boolean): string | undefined {
  if (program === '') throw new UsageError(`--mlir-opt takes ${PROGRAM_FORMS}`);
  if (program === undefined || namesFixedProgram(program)) return program;
  // An editor starts the server in whichever repository is open.
  if (isServer) throw new UsageError(`the server's --mlir-opt does not take '${program}'; it takes ${PROGRAM_FORMS}`);
  return resolve(program);
}

/** LLVM's tools take a long option after one dash, and a value after a flag. */
function fromLlvmSpelling(arg: string): string {
  return arg.replace(/^-(?=[a-z][\w-])/, '--').replace(/^--pretty=.*/, '--pretty');
}

function valid(value: string | undefined, faultOf: (value: string) => string | undefined): string | undefined {
  const fault = value === undefined ? undefined : faultOf(value);
  if (fault) throw new UsageError(fault);
  return value;
}

function oneOf<T>(option: string, value: string | undefined, choices: readonly T[]): T | undefined {
  if (value === undefined) return undefined;
  const choice = choices.find((each) => String(each) === value);
  if (choice === undefined)
    throw new UsageError(`--${option} does not take '${value}'; it takes ${choices.join(', ')}`);
  return choice;
}
