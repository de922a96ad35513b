/** Regenerates `server/data` from the TableGen files of each LLVM release. See docs/op-tables.md. */

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command, Option } from 'commander';
import { type ImportedDialect, importDialects } from '../server/src/ods/import/dialects';
import { writeTable } from '../server/src/ods/import/write-table';
import { passTableText } from './pass-table';
import { CORE_SOURCES, FIRST_OUTER_RELEASE, OUTER_SOURCES, type Sources } from './table-sources';

const RELEASES: readonly number[] = [13, 14, 15, 16, 17, 19, 20, 21, 22];

const DATA = join(__dirname, '../server/data');

interface Options {
  readonly references: string;
  readonly tblgen?: string;
  readonly dialect?: readonly string[];
  readonly verbose?: boolean;
}

const program = new Command('generate-tables')
  .addOption(
    new Option('--references <folder>', 'holds N/include for each LLVM release N')
      .env('MLIR_REFERENCES')
      .makeOptionMandatory(),
  )
  .option('--tblgen <path>', "llvm-tblgen (default: the newest release's bin/llvm-tblgen)")
  .option(
    '--dialect <names...>',
    'only these; one core dialect stands for them all, and `passes` for the table of passes',
  )
  .option('--verbose', 'list the C++ that was not translated')
  .action(generate);
program.parse();

function generate(options: Options): void {
  const isWanted = (name: string): boolean => options.dialect?.includes(name) ?? true;
  if (Object.keys(CORE_SOURCES).some(isWanted)) writeTables(CORE_SOURCES, RELEASES, 'index.json', options);
  const recent = RELEASES.filter((release) => release >= FIRST_OUTER_RELEASE);
  for (const [name, files] of Object.entries(OUTER_SOURCES))
    if (isWanted(name)) writeTables({ [name]: files }, recent, 'outer-index.json', options);
  if (isWanted('passes'))
    writeFileSync(join(DATA, 'passes.json'), passTableText(options.references, RELEASES, tblgenOf(options)));
}

function tblgenOf({ tblgen, references }: Options): string {
  return tblgen ?? join(references, String(RELEASES.at(-1)), 'bin/llvm-tblgen');
}

function writeTables(sources: Sources, releases: readonly number[], indexName: string, options: Options): void {
  const indexPath = join(DATA, indexName);
  const index: Record<number, string[]> = JSON.parse(readFileSync(indexPath, 'utf8'));
  const tables = new Map<string, Map<number, ImportedDialect>>();
  for (const release of releases) {
    index[release] = (index[release] ?? []).filter((name) => !(name in sources));
    for (const dialect of importRelease(release, sources, options)) {
      const { name } = dialect.header;
      tables.set(name, (tables.get(name) ?? new Map()).set(release, dialect));
      index[release].push(name);
      report(release, dialect, options);
    }
  }
  for (const [name, table] of tables) writeFileSync(join(DATA, 'dialects', `${name}.json`), writeTable(table));
  const rows = Object.entries(index).map(([release, names]) => `"${release}":${JSON.stringify(names.sort())}`);
  writeFileSync(indexPath, `{\n${rows.join(',\n')}\n}\n`);
}

function importRelease(release: number, sources: Sources, options: Options): ImportedDialect[] {
  const tblgen = tblgenOf(options);
  const include = join(options.references, String(release), 'include');
  if (!existsSync(join(include, 'mlir'))) program.error(`error: no MLIR TableGen files under ${include}`);
  const files = Object.values(sources)
    .flat()
    .map((file) => join(include, file))
    .filter((file) => existsSync(file));
  if (sources === CORE_SOURCES) files.push(join(__dirname, 'cpp-only-ops.td'));
  const dumps = files.map((file) => {
    const flags = [
      '--dump-json',
      '--no-warn-on-unused-template-args',
      `-DLLVM_${release}`,
      '-I',
      include,
      '-I',
      dirname(file),
      file,
    ];
    return JSON.parse(execFileSync(tblgen, flags, { encoding: 'utf8', maxBuffer: Infinity }));
  });
  return importDialects(dumps, { dialects: Object.keys(sources) });
}

function report(
  release: number,
  { header, ops, types, attributes, untranslated }: ImportedDialect,
  options: Options,
): void {
  const custom = ops.filter((op) => op.customParser).length;
  console.log(
    `${release} ${header.name}: ${ops.length} ops (${custom} with a C++ parser), ${types.length} types, ` +
      `${attributes.length} attributes, ${untranslated.length} untranslated`,
  );
  if (options.verbose) for (const { owner, code } of untranslated) console.log(`  ${owner}: ${code}`);
}
