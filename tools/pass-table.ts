/** Imports the passes of each release from its `Passes.td` files, and what only C++ declares from `--help`. */

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Entry, Option } from '../server/src/lit/passes/table';
import { TableGenDump, type TableGenRecord } from '../server/src/ods/import/records';

/** `mlir-opt` also lists the thousands of flags of LLVM's back ends, which tests of MLIR do not use. */
const MLIR_FLAG =
  /^(?:o$|mlir-|pass-|print-ir-|remarks?-|log-.*actions|load-.*-plugin|verify-(?:diagnostics|each|roundtrip)|(?:emit|elide).*-bytecode|(?:allow-unregistered-dialect|dump-pass-pipeline|irdl-file|list-passes|no-implicit-module|output-split-marker|profile-actions-to|run-reproducer|show-dialects|split-input-file)$)/;
const HELP_LINE = /^( +)(?:--?([\w-]+)(?:\[?[= ]<(.*?)>\]?)?|=(\S+)) +- +(.*)$/;
const WRAPPED_LINE = /\n {20,}(?=\S)/g;
const ENUM_VALUE = /clEnumValN\s*\([^,]*,\s*"([^"]*)"/g;
const LONGEST_SUMMARY = 160;

/** The text of `passes.json`. */
export function passTableText(references: string, releases: readonly number[], tblgen: string): string {
  const releasesOf = new Map<string, number[]>();
  for (const release of releases.toReversed()) {
    for (const entry of entriesOf(join(references, String(release)), tblgen)) {
      const key = JSON.stringify(entry);
      releasesOf.set(key, [release, ...(releasesOf.get(key) ?? [])]);
    }
  }
  const rows = Array.from(releasesOf, ([key, each]) => ({ ...JSON.parse(key), releases: each }));
  rows.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  return `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`;
}

function entriesOf(folder: string, tblgen: string): Entry[] {
  const include = join(folder, 'include');
  const declared = readdirSync(include, { recursive: true, encoding: 'utf8' })
    .filter((file) => /^(?:mlir|flang)\b.*Passes\.td$/.test(file))
    .sort()
    .map((file) => new TableGenDump(JSON.parse(run(tblgen, '--dump-json', '-I', include, join(include, file)))))
    .flatMap((dump) => dump.instancesOf('PassBase').map(passOf));
  const listed = helpOf(join(folder, 'bin/mlir-opt'), '--help-hidden', 'flag').filter(
    ({ kind, name }) => kind === 'pass' || MLIR_FLAG.test(name),
  );
  const fileCheck = join(folder, 'bin/FileCheck');
  const fileCheckFlags = existsSync(fileCheck) ? helpOf(fileCheck, '--help', 'filecheck-flag') : [];
  const entries = [...listed, ...declared, ...fileCheckFlags];
  return [...new Map(entries.map((entry) => [`${entry.kind} ${entry.name}`, entry])).values()];
}

function passOf(record: TableGenRecord): Entry {
  const options = record.records('options').map((option): Option => {
    const values = Array.from(option.text('additionalOptFlags')?.matchAll(ENUM_VALUE) ?? [], ([, value]) => value);
    const type = withoutNamespaces(option.text('type') ?? '');
    return {
      name: option.text('argument') ?? '',
      summary: summaryOf(option.text('description')),
      type: option.is('ListOption') ? `list of ${type}` : type,
      default: withoutNamespaces(option.text('defaultValue') ?? '').replace(/\/\*.*?\*\/\s*/g, '') || undefined,
      values: values.length > 0 ? values : undefined,
    };
  });
  return { kind: 'pass', name: record.text('argument') ?? '', summary: summaryOf(record.text('summary')), options };
}

/** Flags are indented by up to four spaces, passes by six, and their options by eight. */
function helpOf(program: string, helpFlag: string, flagKind: Entry['kind']): Entry[] {
  const entries: (Entry & { options?: Option[] })[] = [];
  let last: Option & { values?: string[] } = { name: '', summary: '' };
  for (const line of run(program, helpFlag).replace(WRAPPED_LINE, ' ').split('\n')) {
    const [, indent, name, type, value, text] = HELP_LINE.exec(line) ?? [];
    if (value && !value.startsWith('<')) last.values = [...(last.values ?? []), value];
    if (!name) continue;
    last = { name, summary: summaryOf(text), type };
    if (indent.length > 6) entries.at(-1)?.options?.push(last);
    else
      entries.push(
        Object.assign(last, indent.length === 6 ? { kind: 'pass' as const, options: [] } : { kind: flagKind }),
      );
  }
  return entries;
}

function summaryOf(text = ''): string {
  const [first] = text.trim().split(/(?<!\b(?:e\.g|i\.e|etc|[Mm]ax|[Mm]in|vs))\.(?:\s|$)/);
  return first.length > LONGEST_SUMMARY ? `${first.slice(0, first.lastIndexOf(' ', LONGEST_SUMMARY))}…` : first;
}

const withoutNamespaces = (code: string): string => code.replace(/\w*::/g, '');

const run = (program: string, ...flags: string[]): string =>
  execFileSync(program, flags, { encoding: 'utf8', maxBuffer: Infinity });
