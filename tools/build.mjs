// Bundles the server into the file that package.json names as its `bin`, and the VS Code extension beside it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { createMessageConnection } from 'vscode-languageserver/node';

const root = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
const launcher = join(root, manifest.bin['mlir-gpu-lsp']);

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
  build({
    ...common,
    entryPoints: ['server/src/launcher.ts'],
    outfile: launcher,
    banner: { js: '#!/usr/bin/env node' },
  }),
  build({
    ...common,
    entryPoints: ['server/src/main.ts'],
    outfile: join(dirname(launcher), 'program.js'),
    banner: { js: '(function (require, __dirname) {' },
    footer: { js: '})' },
  }),
  build({ ...common, entryPoints: ['client/src/extension.ts'], outfile: manifest.main, external: ['vscode'] }),
]);
await chmod(launcher, 0o755);
await saveBytecode();

/** V8 compiles a function when it is first called, so the server reads the examples before its bytecode is saved. */
async function saveBytecode() {
  const bytecode = join(dirname(launcher), 'program.bytecode');
  await writeFile(bytecode, '');
  const main = `
    process.argv.splice(1, 0, ${JSON.stringify(launcher)});
    const { script } = require(process.argv[1]);
    process.on('exit', () => require('node:fs').writeFileSync(${JSON.stringify(bytecode)}, script.createCachedData()));`;
  const server = spawn(process.execPath, ['--eval', main], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
  for (const name of await readdir(join(root, 'examples'))) {
    const textDocument = { uri: `untitled:${name}`, languageId: 'mlir', version: 1 };
    const text = await readFile(join(root, 'examples', name), 'utf8');
    await connection.sendNotification('textDocument/didOpen', { textDocument: { ...textDocument, text } });
    await connection.sendRequest('textDocument/documentSymbol', { textDocument });
  }
  await connection.sendRequest('shutdown');
  await connection.sendNotification('exit');
  await once(server, 'exit');
  connection.dispose();
}
