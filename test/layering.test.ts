import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix, sep } from 'node:path';

/** Top first. A file may import from its own row and the rows below. */
const LAYERS = [
  ['launcher.ts', 'main.ts'],
  ['lsp', 'cli'],
  ['project'],
  ['features'],
  ['document'],
  ['lit'],
  ['releases'],
  ['analysis'],
  ['hazards'],
  ['dataflow'],
  ['targets'],
  ['dialects'],
  ['interfaces'],
  ['semantics'],
  ['syntax'],
  ['ods'],
  ['ir', 'text'],
];
const ROOT = join(__dirname, '..');

const folderOf = (path) => path.split('/')[2];
const rowOf = (path) => LAYERS.findIndex((row) => row.includes(folderOf(path)));

/** Each import under a folder, with a relative target made relative to the root. */
function importsUnder(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name.replaceAll(sep, '/')}`)
    .flatMap((file) =>
      [
        ...readFileSync(join(ROOT, file), 'utf8').matchAll(
          /(?:^(?:import|export|\})[^'\n]*from |^import |\bimport\()'([^']+)'/gm,
        ),
      ].map(([, name]) => ({ file, target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name })),
    );
}

function assertNone(imports, isWrong) {
  assert.deepEqual(
    imports.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`),
    [],
  );
}

describe('layering', () => {
  const server = importsUnder('server/src');

  it('places every file of the server in a layer', () => {
    assert.ok(server.some(({ target }) => target === 'server/src/lsp/server'));
    assertNone(server, ({ file }) => rowOf(file) < 0);
  });

  it('has imports point down only', () => {
    assertNone(server, ({ file, target }) => target.startsWith('server/src/') && rowOf(target) < rowOf(file));
    assertNone(server, ({ target }) => /^(client|test|tools)\//.test(target));
  });

  it('keeps the protocol in lsp/', () => {
    assertNone(server, ({ file, target }) => target.startsWith('vscode') && folderOf(file) !== 'lsp');
  });

  it('uses nothing of Node below project/', () => {
    const isCore = (file) => rowOf(file) > rowOf('server/src/project');
    assertNone(server, ({ file, target }) => isCore(file) && isBuiltin(target));
    assertNone(server, ({ file, target }) => target === '#host' && file !== 'server/src/text/host.ts');
    // Without Node's types, each use of `process`, `Buffer`, `require` or `__dirname` is a type error.
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', join(__dirname, 'core-without-node')]);
    assert.equal(status, 0, String(stdout));
  });

  it('lets the client and shared/ import nothing of the server', () => {
    assertNone([...importsUnder('client/src'), ...importsUnder('shared')], ({ target }) =>
      target.startsWith('server/'),
    );
  });
});
