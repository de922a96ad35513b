/** A temporary folder for each test of the suite that asks for one. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

export function temporaryProject() {
  let root = '';
  beforeEach(() => {
    root = realpathSync(mkdtempSync(join(tmpdir(), 'mlir-gpu-')));
  });
  afterEach(() => rmSync(root, { recursive: true }));
  const path = (name = '') => join(root, name);
  return {
    path,
    uri: (name = '') => pathToFileURL(path(name)).href,
    write(name, text) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text);
    },
  };
}
