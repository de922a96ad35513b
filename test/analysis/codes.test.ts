import assert from 'node:assert/strict';
import { Analysis } from '../../server/src/document/analysis';
import { CODE_GROUPS, CODES } from '../../server/src/document/codes';
import { WARNING_CODES } from '../../server/src/ir/warning-codes';
import { verifyExpectations } from '../../server/src/lit/verdict';
import { tryFixes } from '../features/fix-property';
import { analyse, diagnose, pinned } from '../support/check';

const found = (text) => diagnose(text).map(({ line, code }) => `${line} ${code}`);
const UNDEFINED = '%b = arith.addi %a, %a : i32';
const UNMET = '%c = arith.constant 1 : i32 // expected-error {{never}}';

describe('diagnostic codes', () => {
  it('are each declared once', () => {
    assert.equal(Object.values(CODE_GROUPS).flatMap(Object.keys).length, CODES.size);
  });

  for (const [code, declaration] of Object.entries(WARNING_CODES)) {
    if (!('bad' in declaration)) continue;
    it(`${code} has examples that hold`, () => {
      const drawn = diagnose(declaration.bad, 'auto').map((each) => [each.code, each.severity]);
      assert.deepEqual(drawn, [[code, declaration.severity]]);
      assert.deepEqual(diagnose(declaration.good, 'auto'), []);
    });
  }
});

describe('an ignore comment', () => {
  it('silences its own line, or the next where it stands alone', () => {
    const other = '%d = arith.addi %e, %e : i32';
    assert.deepEqual(found(`${UNDEFINED} // mlir-gpu: ignore=undefined-value\n${other}`), ['2 undefined-value']);
    assert.deepEqual(found(`\uFEFF\t// mlir-gpu: ignore=undefined-value\r\n${UNDEFINED}\r\n${other}`), [
      '3 undefined-value',
    ]);
    assert.deepEqual(found(`// mlir-gpu: ignore=undefined-value\n\n${UNDEFINED}`), ['3 undefined-value']);
  });

  it('silences only the codes that it lists', () => {
    assert.deepEqual(found(`${UNDEFINED} // mlir-gpu: ignore=unknown-op`), ['1 undefined-value']);
    assert.deepEqual(found(`${UNDEFINED} // mlir-gpu: ignore=unknown-op,undefined-value`), []);
    assert.deepEqual(found(`${UNDEFINED} // mlir-gpu: ignore=unknown-op, undefined-value llvm=22`), []);
  });

  it('names the nearest to an unknown code, and keeps the known ones', () => {
    const [fault, ...others] = diagnose(`${UNDEFINED} // mlir-gpu: ignore=unkown-op,undefined-value`);
    assert.deepEqual(
      [fault.code, fault.text, others],
      ['invalid-pragma', "unknown code 'unkown-op'; did you mean 'unknown-op'?", []],
    );
    assert.deepEqual(found('// mlir-gpu: ignore='), ['1 invalid-pragma']);
  });

  it('is nothing inside a string', () => {
    assert.deepEqual(found('"a.b"(%a) {c = "// mlir-gpu: ignore=undefined-value "} : (i32) -> ()'), [
      '1 undefined-value',
    ]);
  });

  it('follows edits', () => {
    const comment = '// mlir-gpu: ignore=undefined-value\n';
    const analysis = analyse(UNDEFINED);
    analysis.edit(0, 0, comment);
    assert.equal(analysis.finish().diagnostics().length, 0);
    analysis.edit(comment.length, comment.length, '\n');
    assert.equal(analysis.finish().diagnostics().length, 1);
  });

  it('is added or extended by a quick fix, for warnings only', () => {
    const fixed = (text) =>
      tryFixes(text)
        .filter(({ title }) => title.startsWith('Ignore'))
        .map((fix) => fix.fixed);
    assert.deepEqual(fixed(`  ${UNMET}\r\n`), [`  // mlir-gpu: ignore=unmet-expectation\r\n  ${UNMET}\r\n`]);
    assert.deepEqual(fixed(`// mlir-gpu: ignore=unknown-op\n${UNMET}`), [
      `// mlir-gpu: ignore=unknown-op,unmet-expectation\n${UNMET}`,
    ]);
    assert.deepEqual(found(fixed(UNMET)[0]), []);
    assert.deepEqual(fixed(UNDEFINED), []);
  });
});

describe('a target comment', () => {
  const analysed = (text) =>
    new Analysis(text, { ...pinned(22), target: { value: 'sm_90', origin: 'a test' } }).finish();

  it('overrides the settings', () => {
    assert.equal(analysed('// mlir-gpu: target=gfx942').target?.value, 'gfx942');
  });

  it('draws unknown-chip, and is then ignored', () => {
    const analysis = analysed('// mlir-gpu: target=gxf942');
    assert.deepEqual(
      analysis.diagnostics().map(({ code, message }) => [code, message]),
      [['unknown-chip', "unknown chip 'gxf942'; did you mean 'gfx942'?"]],
    );
    assert.equal(analysis.target?.value, 'sm_90');
  });
});

describe('hazards in a lit test', () => {
  for (const [code, { bad = '' }] of Object.entries(CODE_GROUPS['GPU hazards'])) {
    it(`${code} neither fails it nor meets an expected error`, () => {
      assert.deepEqual(verifyExpectations(new Analysis(bad).finish()), []);
      const [{ line }] = diagnose(bad, 'auto');
      const expecting = new Analysis(`// expected-error @+${line} {{}}\n${bad}`).finish();
      const [verdict] = verifyExpectations(expecting);
      assert.match(verdict.code, /^un(?:met|verified)-expectation$/);
      assert.ok(expecting.diagnostics().some((each) => each.code === code));
    });
  }
});
