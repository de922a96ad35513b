// Runs the reference kit's conformance sets, and fails when a figure is below the one in conformance.json.
//   node .ci/conformance.mjs KIT [--record]
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';

const RECORD = new URL('conformance.json', import.meta.url);
const MAIN_GROUPS = ['rules', 'gpu', 'acc', 'amdgpu'].flatMap((group) => ['--group', group]);
const RUNS = [
  ['all'],
  ['all', '--auto', ...MAIN_GROUPS],
  ['field', 'field-2', 'hazards', 'kernels', 'access-patterns', 'lowering', 'dialects'],
];
const COLUMNS = ['accepted', 'found', 'worded'];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { record: { type: 'boolean' } } });
const scorer = join(positionals[0], 'tools/conformance.mjs');
const figures = Object.fromEntries((await Promise.all(RUNS.map(score))).flat());

if (values.record) {
  const lines = Object.entries(figures).map(([name, row]) => `  ${JSON.stringify(name)}: ${JSON.stringify(row)}`);
  writeFileSync(RECORD, `{\n${lines.sort().join(',\n')}\n}\n`);
} else {
  const falls = Object.entries(JSON.parse(readFileSync(RECORD, 'utf8'))).flatMap(fallsOf);
  console.log(falls.join('\n') || `conformance: no figure fell in ${Object.keys(figures).length} groups`);
  process.exitCode = falls.length > 0 ? 1 : 0;
}

async function score(flags) {
  const { stdout } = await promisify(execFile)(process.execPath, [scorer, ...flags, '--json']);
  const suffix = flags.includes('--auto') ? ' auto' : '';
  return JSON.parse(stdout).map(({ set, group, ...row }) => [`${set} ${group}${suffix}`, row]);
}

function fallsOf([name, reached]) {
  const now = figures[name];
  if (!now) return [`${name}: the kit no longer has this group`];
  // Shares, not counts, since the kit may gain or lose cases.
  const share = ([earned, all]) => (all === 0 ? 1 : earned / all);
  const falls = COLUMNS.filter((column) => share(now[column]) < share(reached[column])).map(
    (column) => `${name}: ${column} fell from ${reached[column].join('/')} to ${now[column].join('/')}`,
  );
  return now.crashes > 0 ? [...falls, `${name}: ${now.crashes} crashes`] : falls;
}
