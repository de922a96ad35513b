/** Small stand-ins for LLVM's tools, which the machine that runs the editor tests may lack. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Prints its input without comments. `--hang=FILE` makes it write its process id there, and never end. */
const OPT = String.raw`
const option = (name) => args.find((arg) => arg.startsWith('--' + name));
const hang = option('hang=');
if (hang) {
  fs.writeFileSync(hang.slice('--hang='.length), String(process.pid));
  setTimeout(() => {}, 300_000);
}
const text = fs.readFileSync(file, 'utf8').replace(/^ *\/\/(?! -----).*\n/gm, '');
const modules = text.split('// -----\n').map((chunk) => 'module {\n' + chunk.trim().replace(/^/gm, '  ') + '\n}\n');
if (option('mlir-print-ir-after-all')) console.error('// -----// IR Dump After CSE (cse) //----- //\n' + modules[0]);
if (option('pass-pipeline')) console.log('// ' + option('pass-pipeline'));
console.log(modules.join('\n// -----\n'));
`;

/** Finds each pattern in turn. A capture or a regular expression matches anything. */
const FILECHECK = String.raw`
let input = fs.readFileSync(0, 'utf8');
const literal = (text) => text.replace(/[^\w\s]/g, '\\$&').replace(/\s+/g, '\\s+');
fs.readFileSync(file, 'utf8').split('\n').forEach((line, index) => {
  const pattern = /CHECK(?:-[A-Z]+)?:(.*)/.exec(line)?.[1].trim();
  if (!pattern) return;
  const match = new RegExp(pattern.split(/\[\[\w.*?\]\]|\{\{.*?\}\}/).map(literal).join('.*?')).exec(input);
  if (!match) {
    console.error(file + ':' + (index + 1) + ':1: error: CHECK: expected string not found in input');
    process.exit(1);
  }
  input = input.slice(match.index + match[0].length);
});
`;

const START = `#!${process.execPath}
const fs = require('node:fs');
const args = process.argv.slice(2);
const file = args.find((arg) => !arg.startsWith('-'));`;

export function writeLitTools(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, body] of Object.entries({ 'mlir-opt': OPT, FileCheck: FILECHECK }))
    writeFileSync(join(folder, name), START + body, { mode: 0o755 });
}
