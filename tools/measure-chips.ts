/** Asks `llc` which chips compile each nvvm and rocdl op, and compares our warnings. See CONTRIBUTING.md. */

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { Analysis } from '../server/src/document/analysis';
import { DEFAULT_ENVIRONMENT } from '../server/src/document/environment';
import { TRIED_CHIPS } from '../server/src/targets/op-availability';

interface Options {
  readonly bin: string;
  readonly op: string;
  readonly chips?: readonly string[];
  readonly ptx: string;
  readonly wave64?: boolean;
  readonly forms?: boolean;
}

/** One use of an op, in a kernel that loads its operands and stores its result, so that nothing folds away. */
interface Probe {
  readonly name: string;
  /** Its attributes and types. */
  readonly form: string;
  readonly kernel: string;
}

const program = new Command('measure-chips')
  .argument('<files...>', "MLIR that uses the ops, such as LLVM's tests in mlir/test/Target/LLVMIR")
  .requiredOption('--bin <folder>', 'holds mlir-opt, mlir-translate and llc')
  .option('--op <pattern>', 'only ops whose name matches this regular expression', '')
  .option('--chips <names...>', 'in place of the chips of the table')
  .option('--ptx <version>', 'times ten', '90')
  .option('--wave64', 'compile AMD chips for 64 lanes')
  .option('--forms', "try each form of an op, not only the op's first")
  .action(measure);

function measure(files: readonly string[], options: Options): void {
  const run = (tool: string, input: string | Buffer, ...flags: string[]) =>
    spawnSync(join(options.bin, tool), flags, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const probes = new Map<string, Probe>();
  for (const file of files) {
    const { error, stdout } = run('mlir-opt', readFileSync(file), '--split-input-file', '--mlir-print-op-generic');
    if (error) program.error(error.message);
    for (const probe of probesIn(stdout)) {
      const key = options.forms ? probe.name + probe.form : probe.name;
      if (new RegExp(options.op).test(probe.name) && !probes.has(key)) probes.set(key, probe);
    }
  }
  const counts = { agreed: 0, missed: 0, false: 0 };
  for (const { name, form, kernel } of probes.values()) {
    const isNvidia = name.startsWith('nvvm');
    const features = isNvidia ? `+ptx${options.ptx}` : options.wave64 ? '+wavefrontsize64' : '';
    const triple = isNvidia ? 'nvptx64-nvidia-cuda' : 'amdgcn-amd-amdhsa';
    const translate = (text: string): string => {
      const lowered = isNvidia ? run('mlir-opt', text, '--convert-nvvm-to-llvm').stdout : text;
      return run('mlir-translate', lowered, '--mlir-to-llvmir').stdout;
    };
    // Some intrinsics take only constants for some of their integers.
    const withZeros = kernel.replace(/llvm\.load .* -> (i\d+)$/gm, 'llvm.mlir.constant(0 : $1) : $1');
    const ir = translate(kernel) || translate(withZeros);
    // Only `ptxas` can judge inline PTX.
    const chips = (options.chips ?? TRIED_CHIPS).filter((chip) => chip.startsWith('sm_') === isNvidia);
    const flags = [`-mtriple=${triple}`, `-mattr=${features}`, `-filetype=${isNvidia ? 'null' : 'obj'}`];
    const compiles = (chip: string): boolean => run('llc', ir, ...flags, `-mcpu=${chip}`).status === 0;
    const having = ir.includes('define') && !ir.includes(' asm ') ? chips.filter(compiles) : undefined;
    const notes = chips.flatMap((chip) => {
      if (!having) return [];
      const target = `#${isNvidia ? 'nvvm' : 'rocdl'}.target<chip = "${chip}", features = "${features}">`;
      const found = new Analysis(`gpu.module @m [${target}] {\n${kernel}\n}`, DEFAULT_ENVIRONMENT)
        .finish()
        .diagnostics();
      const isReported = found.some(({ code, severity }) => code === 'unsupported-on-chip' || severity === 'error');
      const verdict = isReported !== having.includes(chip) ? 'agreed' : isReported ? 'false' : 'missed';
      counts[verdict]++;
      return verdict === 'agreed' ? [] : [`${verdict}:${chip}`];
    });
    const result = having ? having.join(' ') || 'none' : 'not measured';
    console.log([name, result, notes.join(' '), options.forms ? form : ''].join('\t').trimEnd());
  }
  console.log(`${counts.agreed} agreed, ${counts.missed} missed, ${counts.false} false`);
  process.exitCode = counts.false > 0 ? 1 : 0;
}

function* probesIn(generic: string): Generator<Probe> {
  const constants = new Map<string, string>();
  for (const line of generic.split('\n')) {
    const [, result, name, uses, form] = /^\s*(?:(%\w+) = )?"([\w.]+)"\((.*?)\)(.*)$/.exec(line) ?? [];
    if (name === 'llvm.mlir.constant') constants.set(result, `"${name}"()${form}`);
    const [, inputs, output] = /.* : \((.*?)\) -> (.*)$/.exec(form ?? '') ?? [];
    if (!/^(nvvm|rocdl)\./.test(name) || !output) continue;
    // A comma inside a type's angle brackets does not end it.
    const types = inputs.match(/(?:[^\s,<]|<(?:[^<>]|<[^<>]*>)*>)+/g) ?? [];
    const operands = types.map((_, index) => `%a${index}`);
    const definitions = types.map((type, index) => {
      const constant = constants.get(uses.split(', ')[index]);
      return `${operands[index]} = ${constant ?? `llvm.load volatile %p : !llvm.ptr<1> -> ${type}`}`;
    });
    const use = `${result ? '%r = ' : ''}"${name}"(${operands.join(', ')})${form}`;
    const store = result ? `llvm.store volatile %r, %p : ${output}, !llvm.ptr<1>` : '';
    const header = `llvm.func @probe(%p: !llvm.ptr<1>) attributes {${name.split('.')[0]}.kernel} {`;
    yield { name, form, kernel: [header, ...definitions, use, store, 'llvm.return', '}'].join('\n') };
  }
}

try {
  program.parse();
} catch (error) {
  program.error((error as Error).message);
}
