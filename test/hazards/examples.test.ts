import assert from 'node:assert/strict';
import { HAZARDS } from '../../server/src/hazards/all';
import { diagnose } from '../support/check';

describe("each hazard's examples", () => {
  for (const { code, bad, good } of HAZARDS) {
    it(code, () => {
      assert.deepEqual([...new Set(diagnose(bad, 'auto').map((diagnostic) => diagnostic.code))], [code]);
      assert.deepEqual(diagnose(good, 'auto'), []);
    });
  }
});
