import assert from 'node:assert/strict';
import { rulesFor } from '../../server/src/dialects/registry';
import { opSnippet } from '../../server/src/features/completion/op-snippet';
import { opSyntax } from '../../server/src/features/reference/op-syntax';
import { walk } from '../../server/src/ir/walk';
import { RELEASES } from '../../server/src/ods/load';
import { analyse } from '../support/check';

const DIALECTS = ['gpu', 'acc', 'amdgpu', 'arith', 'scf', 'memref', 'func', 'cf', 'vector', 'hlfir', 'cuf', 'linalg'];

/** What an editor inserts when every placeholder is left alone. */
const filled = (snippet) =>
  snippet.replace(/\$\{\d+(?::((?:\\.|[^\\}])*)|\|((?:\\.|[^\\,|])*)(?:\\.|[^\\|])*\|)?\}/g, (_, text, choice) =>
    (text ?? choice ?? '').replace(/\\(.)/g, '$1'),
  );

function faultOf(name, release) {
  const made = opSnippet(rulesFor(release), name);
  if (!made) return `${name} has no snippet`;
  if (filled(made.snippet) !== made.plain) return `${name}${made.snippet} differs from its plain form`;
  const text = (made.isGeneric ? `"${name}"` : name) + made.plain;
  let fault: string | undefined;
  walk(analyse(`func${release > 14 ? '.func' : ''} @f() {\n${text}\n}`, release).chunkAt(0).body, (item) => {
    if (item.syntaxError) fault ??= `${text}: ${item.syntaxError.message}`;
  });
  return fault;
}

describe('op snippets', () => {
  for (const release of RELEASES) {
    it(`parse under LLVM ${release} once their placeholders are filled`, () => {
      const names = DIALECTS.flatMap((dialect) => rulesFor(release).table(dialect)?.opNames ?? []);
      assert.ok(names.length > 50);
      assert.deepEqual(names.map((name) => faultOf(name, release)).filter(Boolean), []);
    });
  }

  it('parse for omp and transform, whose clauses and handle types no table spells', () => {
    const names = ['omp', 'transform'].flatMap((dialect) => rulesFor(22).table(dialect).opNames);
    assert.deepEqual(names.map((name) => faultOf(name, 22)).filter(Boolean), []);
  });

  it('name their placeholders, and offer the cases of an enum', () => {
    assert.equal(opSnippet(rulesFor(22), 'gpu.thread_id').snippet, ` \${1|x,y,z|}`);
    assert.equal(opSnippet(rulesFor(22), 'arith.addi').snippet, ` \${1:%lhs}, \${2:%rhs} : \${3:i32}`);
  });

  it('end a region with its terminator', () => {
    assert.equal(opSnippet(rulesFor(22), 'acc.kernels').plain, ' {\n\t\n\tacc.terminator\n}');
  });

  it('follow the release', () => {
    const { plain, isGeneric, hasResults } = opSnippet(rulesFor(13), 'gpu.thread_id');
    assert.ok(isGeneric && hasResults);
    assert.match(plain, /^\(\) \{dimension = "x"\} : \(\) -> index$/);
    assert.equal(opSnippet(rulesFor(13), 'amdgpu.mfma'), undefined);
  });
});

describe("an op's synopsis", () => {
  it('shows the optional parts', () => {
    assert.equal(
      opSyntax(rulesFor(22), 'gpu.thread_id'),
      '%result = gpu.thread_id x|y|z «upper_bound upper_bound»? {attributes}?',
    );
    assert.match(opSyntax(rulesFor(22), 'amdgpu.dpp'), / kind \(permArgument\)\? /);
  });

  it('is free of template marks, for every op', () => {
    const rules = rulesFor(22);
    for (const name of rules.dialectNames.flatMap((dialect) => rules.table(dialect).opNames)) {
      const synopsis = opSyntax(rules, name);
      if (synopsis !== undefined) assert.ok(synopsis.includes(name) && !/[⟦⟧≔¦]|»(?!\?)/.test(synopsis), synopsis);
    }
  });
});
