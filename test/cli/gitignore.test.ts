import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { readInputs } from '../../server/src/cli/inputs';

describe('a walk in a repository', () => {
  let root: string;
  before(() => {
    root = mkdtempSync(join(tmpdir(), 'walk-'));
    const files = {
      '.git/HEAD': '',
      '.gitignore': '\uFEFFbuild/\r\n*.out.mlir\r\n',
      'a.mlir': '',
      'build/deep/b.mlir': '',
      'src/.gitignore': '!kept.out.mlir\n!build/\n',
      'src/build/d.mlir': '',
      'src/c.out.mlir': '',
      'src/kept.out.mlir': '',
    };
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
  });
  after(() => rmSync(root, { recursive: true }));

  async function found(name) {
    const paths = [];
    for await (const { path } of readInputs([join(root, name)])) paths.push(relative(root, path).replaceAll(sep, '/'));
    return paths;
  }

  it('skips what git ignores', async () =>
    assert.deepEqual(await found('.'), ['a.mlir', 'src/build/d.mlir', 'src/kept.out.mlir']));
  it('heeds the folders above', async () =>
    assert.deepEqual(await found('src'), ['src/build/d.mlir', 'src/kept.out.mlir']));
  it('takes whatever is named', async () => {
    assert.deepEqual(await found('build'), ['build/deep/b.mlir']);
    assert.deepEqual(await found('build/deep'), ['build/deep/b.mlir']);
    assert.deepEqual(await found('src/c.out.mlir'), ['src/c.out.mlir']);
  });
});
