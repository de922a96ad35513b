import assert from 'node:assert/strict';
import { hoverAt } from '../../server/src/features/hover';
import { NESTING_LIMIT } from '../../server/src/syntax/parser';
import { AT_RANGE, OF_DOCUMENT } from '../../tools/fuzz/features';
import { Client, range } from '../lsp/client';
import { analyse, diagnose } from '../support/check';
import { applyEdit, randomEdit, seeded } from '../support/edits';
import { run } from '../support/program';
import { snapshot } from '../support/snapshot';
import { AFFINE_CHAINS, ALIASES, aliases, CHAINS, REGIONS, TYPES, UNLIMITED, VALUES } from './nested-texts';

const DEPTH = 500;
const codesOf = (text) => diagnose(text, 'auto').map(({ code }) => code);

/** A value of a deep type, with a use, for the innermost region. */
const coreOf = (type) => `%x = "x.make"() : () -> (${type})\n"x.use"(%x) : (${type}) -> ()\n`;

function askEverything(analysis, offsets) {
  for (const ask of Object.values(OF_DOCUMENT)) ask(analysis);
  for (const start of offsets) for (const ask of Object.values(AT_RANGE)) ask(analysis, { start, end: start + 1 });
}

describe('nesting', () => {
  for (const [name, textOf] of Object.entries({ ...REGIONS, ...VALUES, ...AFFINE_CHAINS, ...ALIASES, ...UNLIMITED })) {
    it(`reads ${DEPTH} levels of ${name}, for every feature`, () => {
      const text = textOf(DEPTH);
      const analysis = analyse(text, 'auto');
      assert.deepEqual(analysis.diagnostics(), []);
      askEverything(analysis, [text.length >> 1, Math.max(text.lastIndexOf('%'), text.lastIndexOf('#'), 0) + 1]);
    });
  }

  for (const [name, textOf] of Object.entries({ ...REGIONS, ...VALUES, ...ALIASES })) {
    it(`gives one error for ${name} past the limit`, () => {
      for (const depth of [NESTING_LIMIT + 2, 5000]) assert.deepEqual(codesOf(textOf(depth)), ['limit-exceeded']);
    });
  }

  it('allows exactly the limit', () => {
    for (const textOf of [VALUES.tuples, VALUES['llvm arrays'], VALUES.arrays, ALIASES['doubling tuples']]) {
      assert.deepEqual(codesOf(textOf(NESTING_LIMIT)), []);
      assert.deepEqual(codesOf(textOf(NESTING_LIMIT + 1)), ['limit-exceeded']);
    }
  });

  it('gives one error for an affine expression that is too long', () => {
    for (const textOf of Object.values(AFFINE_CHAINS)) assert.deepEqual(codesOf(textOf(5000)), ['limit-exceeded']);
  });

  it('sets no limit on what is never expanded', () => {
    for (const textOf of Object.values(UNLIMITED)) assert.deepEqual(codesOf(textOf(5000)), []);
  });

  it('checks what follows a region that is too deep', () => {
    for (const textOf of Object.values(REGIONS)) {
      const text = `${textOf(600)}"x.use"(%nothing) : (i1) -> ()`;
      assert.deepEqual(codesOf(text), ['limit-exceeded', 'undefined-value']);
    }
  });

  it('recovers at every level of broken and unclosed regions', () => {
    const broken = analyse(REGIONS['custom regions'](DEPTH).replaceAll('%c {', '%c ? {'));
    assert.equal(broken.diagnostics().length, DEPTH);
    askEverything(broken, [broken.buffer.length >> 1]);
    const opener = '"x.op"() ({';
    assert.deepEqual(codesOf(opener.repeat(DEPTH)), ['unclosed-region']);
    assert.deepEqual(codesOf(opener.repeat(5000)), ['limit-exceeded', 'unclosed-region']);
    assert.deepEqual(codesOf('x.op {\n'.repeat(5000)), ['unclosed-region', 'limit-exceeded']);
  });

  it('equals a fresh analysis after edits at any depth', () => {
    const below = seeded(1);
    const core = 'scf.if %c {\n%x = arith.addi %n, %n : index\n} else {\nx.op {\n} and {\n}\n}\n';
    for (const textOf of Object.values(REGIONS)) {
      let text = textOf(20, core);
      const analysis = analyse(text);
      for (let count = 0; count < 20; count++) {
        const edit = randomEdit(text, below);
        text = applyEdit(text, edit);
        analysis.edit(edit.start, edit.end, edit.text);
        assert.deepEqual(snapshot(analysis.finish()), snapshot(analyse(text)));
      }
    }
  });
});

describe('aliases that double at each step', () => {
  const doubling = (sigil, first, next) => aliases(sigil, first, next, DEPTH);

  it('are cut short in a message and a hover', () => {
    const text = `${doubling('!', 'i32', (last) => `tuple<${last}, ${last}>`)}
      func.func @f(%a: !a${DEPTH}) -> i1 {\nreturn %a : i1\n}`;
    const analysis = analyse(text);
    for (const shown of [analysis.diagnostics(), hoverAt(analysis, text.lastIndexOf('%a'))]) {
      assert.match(JSON.stringify(shown), /tuple<tuple</);
      assert.ok(JSON.stringify(shown).length < 10_000);
    }
  });

  it('are compared once a level', () => {
    const functions = (first) => doubling('!', first, (last) => `(${last}) -> (${last})`);
    const text = `${functions('!x.t<1>')}${functions('!x.t<01>').replaceAll('!a', '!b')}
      func.func @f(%a: !a${DEPTH}) {\n"x.use"(%a) : (!b${DEPTH}) -> ()\nreturn\n}`;
    assert.deepEqual(codesOf(text), []);
  });

  it('are verified once a level', () => {
    const arrays = (first, next) => doubling('#', first, next);
    const types = doubling('!', '!llvm.struct<(i64)>', (last) => `!llvm.array<2 x ${last}>`);
    const zeros = arrays('[0]', (last) => `[${last}, ${last}]`);
    assert.deepEqual(codesOf(`${types}${zeros}llvm.mlir.global common @g(#a${DEPTH}) : !a${DEPTH}`), []);
    const crossed = arrays('[0]\n#b0 = [1]', (last) => {
      const level = Number(last.slice(2));
      return `[${last}, #b${level}]\n#b${level + 1} = [#b${level}, ${last}]`;
    });
    assert.deepEqual(codesOf(`${types}${crossed}%0 = llvm.mlir.constant(#a${DEPTH}) : !a${DEPTH}`), []);
  });
});

describe('long chains', () => {
  // More links than the call stack has room for frames.
  const LENGTH = 15_000;

  for (const [name, textOf] of Object.entries(CHAINS)) {
    it(`of ${name} are checked and hovered`, () => {
      const text = textOf(LENGTH);
      const analysis = analyse(text);
      assert.deepEqual(
        analysis.diagnostics().filter(({ severity }) => severity === 'error'),
        [],
      );
      assert.ok(hoverAt(analysis, text.lastIndexOf(LENGTH)));
    });
  }
});

describe('nesting in the built program', () => {
  const combined = (regions, type) => REGIONS[regions](DEPTH, coreOf(TYPES[type](DEPTH)));

  it('checks and formats deep types in deep regions', () => {
    const regions = Object.keys(REGIONS);
    const chunks = Object.keys(TYPES).map((type, index) => combined(regions[index % regions.length], type));
    assert.equal(run(['check', '-'], { input: chunks.join('// -----\n') }).status, 0);
    const { stdout } = run(['format', '-'], { input: combined('custom regions', 'llvm structs') });
    assert.ok(stdout.includes(`\n${'  '.repeat(DEPTH + 1)}%x = `));
  });

  for (const name of Object.keys(VALUES).filter((each) => /named llvm|declarative|async/.test(each))) {
    it(`has the stack for ${name} before any code is optimised`, () => {
      assert.equal(run(['check', '-'], { input: VALUES[name](DEPTH) }).status, 0);
    });
  }

  it('answers requests about a deep type in deep regions', async () => {
    const client = await Client.start();
    const textDocument = { uri: 'untitled:deep' };
    const { uri } = textDocument;
    const line = DEPTH + 2;
    const ask = (method, more = {}) => client.request(`textDocument/${method}`, { textDocument, ...more });
    await client.open(uri, combined('modules', 'llvm structs'));
    assert.deepEqual(await client.diagnostics(uri, 1), []);
    assert.match((await client.at('hover', uri, line, 9)).contents.value, /llvm\.struct/);
    assert.equal((await client.at('references', uri, line, 9, { context: { includeDeclaration: true } })).length, 2);
    assert.match(JSON.stringify(await client.at('rename', uri, line, 9, { newName: 'y' })), /"newText":"%?y"/);
    assert.match(JSON.stringify(await client.at('completion', uri, line, 9)), /%n/);
    assert.ok((await ask('foldingRange')).length >= DEPTH);
    assert.match(JSON.stringify(await ask('documentSymbol')), /"name":"@?f"/);
    assert.ok((await ask('semanticTokens/full')).data.length > DEPTH);
    assert.equal((await ask('selectionRange', { positions: [{ line, character: 14 * DEPTH }] })).length, 1);
    await client.change(uri, 2, { range: range(line, 9, 10), text: 'z' });
    assert.equal((await client.diagnostics(uri, 2)).length, 1);
    await client.stop();
  });

  it('refuses a million levels in a small heap', () => {
    const env = { NODE_OPTIONS: '--max-old-space-size=200' };
    for (const textOf of [VALUES.arrays, VALUES['affine negations'], REGIONS['opaque regions']]) {
      const { stdout } = run(['check', '-'], { input: textOf(1_000_000), env });
      assert.deepEqual(stdout.match(/\[[a-z-]+\]$/gm), ['[limit-exceeded]']);
    }
  });
});
