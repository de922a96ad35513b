// Bundles the server into the file that package.json names as its `bin`, and the VS Code extension beside it.
import { chmod, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
const program = manifest.bin['mlir-gpu-lsp'];

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // Less text to scan at start-up. Names stay, so that a logged stack can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  logLevel: 'warning',
};

await Promise.all([
  build({ ...common, entryPoints: ['server/src/main.ts'], outfile: program, banner: { js: '#!/usr/bin/env node' } }),
  build({ ...common, entryPoints: ['client/src/extension.ts'], outfile: manifest.main, external: ['vscode'] }),
]);
await chmod(join(root, program), 0o755);
