import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE = readFileSync(join(__dirname, '../fixtures/mock-compiler.cjs'), 'utf8');

/** Windows runs no script without a shell. */
export const describeWithScripts = process.platform === 'win32' ? describe.skip : describe;

/** Writes the mock into a temporary project, under a name that a shell would misread. It leaves `NAME.ran` behind. */
export function installCompiler(project, name = 'my opt;$x') {
  project.write(name, `#!${process.execPath}\nrequire('node:fs').writeFileSync(__filename + '.ran', '');\n${SOURCE}`);
  chmodSync(project.path(name), 0o755);
  return project.path(name);
}

/** A mock that answers `--version` as that build of LLVM does. */
export function installCompilerOf(project, version) {
  project.write(`opt-${version}.version`, `LLVM (http://llvm.org/):\n  LLVM version ${version}\n`);
  return installCompiler(project, `opt-${version}`);
}

/** A comment that has the mock print these lines and exit with 1. */
export const failing = (...lines) => `// mock: fail(${JSON.stringify(lines.join('\n'))})\n`;
