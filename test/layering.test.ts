import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

/** Top first. A file may import from its own row and the rows below. */
const LAYERS = [
  ['launcher.ts', 'main.ts'],
  ['lsp', 'cli'],
  ['project'],
  ['features'],
  ['document', 'lit', 'releases', 'analysis'],
  ['hazards'],
  ['dataflow'],
  ['targets', 'dialects'],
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

  it('keeps Node at the edge, but for loading op tables', () => {
    assertNone(
      server,
      ({ file, target }) =>
        target.startsWith('node:') && !['launcher.ts', 'lsp', 'cli', 'project', 'ods'].includes(folderOf(file)),
    );
  });

  it('lets the client and shared/ import nothing of the server', () => {
    assertNone([...importsUnder('client/src'), ...importsUnder('shared')], ({ target }) =>
      target.startsWith('server/'),
    );
  });
});
