/** `npm run fuzz`: runs random cases, and prints a small reproducer for each kind of failure. */
import { readFileSync } from 'node:fs';
import { InvalidArgumentError, program } from 'commander';
import { type Case, caseOf } from './cases';
import { loadCorpus } from './corpus';
import { minimise } from './minimise';
import { type Failure, failureOf, HANG } from './run';

interface Options {
  readonly seconds: number;
  readonly seed: number;
  readonly replay?: string;
}

program
  .name('npm run fuzz --')
  .option('--seconds <count>', 'how long to run', wholeNumber, 60)
  .option('--seed <number>', 'the seed of the first case; each next case adds 1', wholeNumber, Date.now() % 2 ** 31)
  .option('--replay <case>', 'run one case: its seed, or a file that holds a printed reproducer')
  .action((options: Options) => {
    const hasPassed = options.replay === undefined ? fuzz(options) : replay(options.replay);
    process.exitCode = hasPassed ? 0 : 1;
  })
  .parseAsync()
  .catch((error: Error) => program.error(`error: ${error.message}`));

function fuzz({ seconds, seed: firstSeed }: Options): boolean {
  const corpus = loadCorpus();
  const seedsByKind = new Map<string, number[]>();
  console.log(`Fuzzing ${corpus.flat().length} texts for ${seconds} s, from seed ${firstSeed}.`);
  let seed = firstSeed;
  for (const end = Date.now() + seconds * 1000; Date.now() < end; seed++) {
    const fuzzCase = caseOf(seed, corpus);
    const failure = failureOf(fuzzCase);
    if (!failure) continue;
    const seeds = seedsByKind.get(failure.kind) ?? [];
    if (seeds.length === 0) report(`seed ${seed}`, fuzzCase, failure);
    seedsByKind.set(failure.kind, [...seeds, seed]);
  }
  console.log(`\nCases: ${seed - firstSeed}. Kinds of failure: ${seedsByKind.size}.`);
  for (const [kind, seeds] of seedsByKind) console.log(`${seeds.length} × ${kind} (${seeds.slice(0, 5).join(', ')})`);
  return seedsByKind.size === 0;
}

function replay(source: string): boolean {
  const fuzzCase = /^\d+$/.test(source)
    ? caseOf(Number(source), loadCorpus())
    : JSON.parse(readFileSync(source, 'utf8'));
  const failure = failureOf(fuzzCase);
  if (failure) report(source, fuzzCase, failure);
  else console.log('The case passes.');
  return !failure;
}

function report(source: string, fuzzCase: Case, { kind, detail }: Failure): void {
  // Each attempt at a hang would wait for the timeout.
  const smallest = kind === HANG ? fuzzCase : minimise(fuzzCase, (candidate) => failureOf(candidate)?.kind === kind);
  console.log(`\n## ${kind} (${source})\n${JSON.stringify(smallest)}`);
  console.log((kind !== HANG && failureOf(smallest)?.detail) || detail);
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
