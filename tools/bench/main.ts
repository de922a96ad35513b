/** `npm run bench`: measures the built server and prints Markdown. docs/performance.md gives the method. */
import { cpus } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, Option, program } from 'commander';
import manifest from '../../package.json';
import { measure, soak } from './measure';
import { findPeer } from './peer';
import type { Command } from './stdio-client';
import { WORKLOADS } from './workloads';

interface Options {
  readonly mb: number;
  readonly only?: readonly string[];
  /** False after `--no-peer`. */
  readonly peer?: string | false;
  readonly soak?: number;
}

const MEGABYTE = 2 ** 20;
const SERVER: Command = [process.execPath, join(__dirname, '../..', manifest.bin['mlir-gpu-lsp'])];

program
  .name('npm run bench --')
  .option('--mb <size>', 'size of each workload, in MB', positive(Number.isFinite, 'number'), 1)
  .addOption(new Option('--only <workloads...>', 'run these workloads alone').choices([...WORKLOADS.keys()]))
  .option('--peer <path>', 'the mlir-lsp-server to compare with (default: the one on PATH)')
  .option('--no-peer', 'measure this server alone')
  .addOption(
    new Option('--soak <edits>', 'make this many edits and print resident memory instead')
      .argParser(positive(Number.isInteger, 'whole number'))
      .conflicts('peer'),
  )
  .action(run)
  .parseAsync()
  .catch((error: Error) => program.error(`error: ${error.message}`));

async function run(options: Options): Promise<void> {
  const peer = options.soak ? undefined : (options.peer ?? findPeer(process.env.PATH ?? ''));
  const processors = cpus();
  console.log(`Node ${process.version} on ${process.platform}, ${processors.length} × ${processors[0]?.model}.`);
  if (!options.soak) console.log(`Peer: ${peer || 'none'}.`);
  for (const [name, generate] of WORKLOADS) {
    if (options.only && !options.only.includes(name)) continue;
    const text = generate(options.mb * MEGABYTE);
    console.log(`\n### ${name}, ${shown(text.length / MEGABYTE)} MB\n`);
    if (options.soak) await printSoak(text, options.soak);
    else await printFigures(text, peer ? [peer] : undefined);
  }
}

async function printFigures(text: string, peer: Command | undefined): Promise<void> {
  const ourFigures = await measure(SERVER, text);
  const peerFigures = peer && (await measure(peer, text));
  printHeader('Figure', 'mlir-gpu-lsp', ...(peerFigures ? ['Peer', 'Peer / ours'] : []));
  for (const [figure, ours] of ourFigures) {
    const theirs = peerFigures?.get(figure);
    printRow(figure, shown(ours), ...(peerFigures ? [shown(theirs), shown(ours && theirs && theirs / ours)] : []));
  }
}

function printSoak(text: string, count: number): Promise<void> {
  printHeader('Edits', 'Resident memory, MB');
  return soak(SERVER, text, count, (edits, megabytes) => printRow(String(edits), shown(megabytes)));
}

function printHeader(label: string, ...figures: string[]): void {
  printRow(label, ...figures);
  printRow('---', ...figures.map(() => '--:'));
}

function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function shown(value: number | undefined): string {
  return value?.toLocaleString('en-US', { maximumSignificantDigits: 3 }) ?? 'n/a';
}

function positive(isOfKind: (value: number) => boolean, kind: string): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (!isOfKind(value) || value <= 0) throw new InvalidArgumentError(`It must be a ${kind} above 0.`);
    return value;
  };
}
