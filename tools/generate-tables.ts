/** Regenerates `server/data` from the TableGen files of each LLVM release. See docs/op-tables.md. */

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command, Option } from 'commander';
import { type ImportedDialect, importDialects } from '../server/src/ods/import/dialects';
import { writeTable } from '../server/src/ods/import/write-table';

const RELEASES: readonly number[] = [13, 14, 15, 16, 17, 19, 20, 21, 22];

/** The files of each dialect, under `include/mlir`. Those that a release lacks are skipped. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  acc: ['Dialect/OpenACC/OpenACCOps.td'],
  affine: ['Dialect/Affine/IR/AffineOps.td'],
  amdgpu: ['Dialect/AMDGPU/IR/AMDGPU.td', 'Dialect/AMDGPU/AMDGPU.td'],
  arith: ['Dialect/Arith/IR/ArithOps.td', 'Dialect/Arithmetic/IR/ArithmeticOps.td'],
  async: ['Dialect/Async/IR/AsyncOps.td'],
  builtin: ['IR/BuiltinOps.td'],
  cf: ['Dialect/ControlFlow/IR/ControlFlowOps.td'],
  dlti: ['Dialect/DLTI/DLTIAttrs.td'],
  func: ['Dialect/Func/IR/FuncOps.td'],
  gpu: ['Dialect/GPU/IR/GPUOps.td', 'Dialect/GPU/GPUOps.td'],
  index: ['Dialect/Index/IR/IndexOps.td'],
  llvm: ['Dialect/LLVMIR/LLVMOps.td', 'Dialect/LLVMIR/LLVMIntrinsicOps.td', 'Dialect/LLVMIR/LLVMTypes.td'],
  math: ['Dialect/Math/IR/MathOps.td'],
  memref: ['Dialect/MemRef/IR/MemRefOps.td'],
  nvgpu: ['Dialect/NVGPU/IR/NVGPUOps.td', 'Dialect/NVGPU/IR/NVGPU.td'],
  nvvm: ['Dialect/LLVMIR/NVVMOps.td'],
  rocdl: ['Dialect/LLVMIR/ROCDLOps.td'],
  scf: ['Dialect/SCF/IR/SCFOps.td', 'Dialect/SCF/SCFOps.td'],
  std: ['Dialect/StandardOps/IR/Ops.td'],
  tensor: ['Dialect/Tensor/IR/TensorOps.td'],
  ub: ['Dialect/UB/IR/UBOps.td'],
  vector: ['Dialect/Vector/IR/VectorOps.td', 'Dialect/Vector/VectorOps.td'],
};

const DATA = join(__dirname, '../server/data');

interface Options {
  readonly references: string;
  readonly tblgen?: string;
  readonly verbose?: boolean;
}

const program = new Command('generate-tables')
  .addOption(
    new Option('--references <folder>', 'holds N/include for each LLVM release N')
      .env('MLIR_REFERENCES')
      .makeOptionMandatory(),
  )
  .option('--tblgen <path>', "llvm-tblgen (default: the newest release's bin/llvm-tblgen)")
  .option('--verbose', 'list the C++ that was not translated')
  .action(generate);
program.parse();

function generate(options: Options): void {
  const tables = new Map<string, Map<number, ImportedDialect>>();
  const index: string[] = [];
  for (const release of RELEASES) {
    const dialects = importRelease(release, options);
    for (const dialect of dialects) {
      const { name } = dialect.header;
      tables.set(name, (tables.get(name) ?? new Map()).set(release, dialect));
      report(release, dialect, options);
    }
    index.push(`"${release}":${JSON.stringify(dialects.map((dialect) => dialect.header.name))}`);
  }
  const folder = join(DATA, 'dialects');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [name, releases] of tables) writeFileSync(join(folder, `${name}.json`), writeTable(releases));
  writeFileSync(join(DATA, 'index.json'), `{\n${index.join(',\n')}\n}\n`);
}

function importRelease(release: number, options: Options): ImportedDialect[] {
  const tblgen = options.tblgen ?? join(options.references, String(RELEASES.at(-1)), 'bin/llvm-tblgen');
  const include = join(options.references, String(release), 'include');
  const files = Object.values(SOURCES)
    .flat()
    .map((file) => join(include, 'mlir', file))
    .filter((file) => existsSync(file));
  if (files.length === 0) program.error(`error: no MLIR TableGen files under ${include}`);
  const dumps = [...files, join(__dirname, 'cpp-only-ops.td')].map((file) => {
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
  return importDialects(dumps, { dialects: Object.keys(SOURCES) });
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
