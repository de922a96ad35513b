import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GENERATED } from '../tools/docs/pages';

describe('generated docs', () => {
  for (const [path, generate] of Object.entries(GENERATED)) {
    it(`${path} is what 'npm run docs' writes`, () => {
      assert.equal(readFileSync(join(__dirname, '..', path), 'utf8'), generate());
    });
  }
});
