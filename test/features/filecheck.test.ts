import assert from 'node:assert/strict';
import { captureAt } from '../../server/src/lit/filecheck';
import { marked } from './marked';

function captures(snippet) {
  for (const lineBreak of ['\n', '\r\n']) {
    const { analysis, offset, definition, references } = marked(snippet.replaceAll('\n', lineBreak));
    assert.deepEqual(captureAt(analysis.buffer, offset), { definition, uses: references });
  }
}

describe('FileCheck captures', () => {
  it('belong to the nearest earlier definition', () =>
    captures(`// CHECK: %[[A:.*]] = one %[[A]]
// CHECK-NEXT: %[[⟦A⟧:[a-z0-9]+]] = two %[[«A»]], %[[AB]]
// CHECK-SAME: {{\\[\\[A]]}}[[[«‸A»]]]
// CHECK{LITERAL}: [[A]]
// a comment on [[A]]
// CHECK-DAG: [[A:.+]] [[A]]`));

  it('may be global or numeric', () => {
    captures('// CHECK: #[[⟦$M‸AP⟧:[[:alnum:]]+]] [[MAP]]\n// CHECK-COUNT-2: #[[«$MAP»]]');
    captures('// CHECK: %[[#%x,⟦x⟧:]]\n// CHECK: [[#%x,«‸x»+1]] [[#max(«x»,@LINE)]] [[#x:«x»]] [[#x]]');
  });

  it('follow the prefixes of RUN lines', () => {
    const runs =
      '// RUN: a | FileCheck --check-prefixes=ALL,GFX-9 \\\n// RUN: %s\n// RUN: b | FileCheck -check-prefix NV %s\n';
    captures(`${runs}// GFX-9: [[⟦V⟧:.*]]\n// NV: [[V:.*]]\n// GFX-9-NEXT: [[«‸V»]]\n// NV: [[V]]\n// OTHER: [[V]]`);
    captures(`${runs}// ALL: [[⟦V⟧:.*]]\n// NV: [[V:.*]]\n// GFX-9: [[«‸V»]]`);
  });

  it('may lack a definition', () => captures('// CHECK: [[«‸V»]] [[«V»]]'));

  it('are not found in IR', () => {
    const { analysis, offset } = marked('#a = [[‸unit]]');
    assert.equal(captureAt(analysis.buffer, offset), undefined);
  });
});
