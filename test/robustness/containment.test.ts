import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { HAND_WRITTEN } from '../../server/src/dialects/all';
import { collectHooks } from '../../server/src/dialects/hooks';
import { builtinTables, Registry } from '../../server/src/dialects/registry';
import { Analysis } from '../../server/src/document/analysis';
import { HAZARDS } from '../../server/src/hazards/all';
import { hazard } from '../../server/src/hazards/hazard';
import { onFault } from '../../server/src/ir/faults';
import { Client } from '../lsp/client';
import { pinned } from '../support/check';
import { PROGRAM, run } from '../support/program';

const FAULTY_MAPS = ['--require', join(__dirname, 'faulty-maps.cjs')];

function planted() {
  throw new Error('planted');
}

/** The lines that draw a diagnostic, with `register`'s hooks added to the gpu dialect's. */
function linesWith(register, text) {
  const hooks = collectHooks((dialect) => {
    HAND_WRITTEN.get('gpu')(dialect);
    register(dialect);
  }, 22);
  const rules = new Registry(22, {
    ...builtinTables(22),
    hooks: (name) => (name === 'gpu' ? { dialect: hooks, ofOp: () => hooks } : undefined),
  });
  const analysis = new Analysis(text, { ...pinned(22), rules: () => rules }).finish();
  return analysis.diagnostics().map(({ start }) => analysis.buffer.positionAt(start).line + 1);
}

/** Lines 2 and 4 are wrong, and the last op needs the result of `op`. */
const around = (op) => `func.func @f() {
  arith.negf %before : f32
  %x = ${op}
  arith.negf %after : f32
  "x.use"(%x) : (index) -> ()
  return
}`;

describe('a bug in a hook', () => {
  let faults = [];
  beforeEach(() => {
    faults = [];
    onFault((message) => faults.push(message));
  });
  afterEach(() => onFault(assert.fail));

  function assertContained(lines, context) {
    assert.deepEqual(lines, [2, 4]);
    assert.notEqual(faults.length, 0);
    for (const fault of faults)
      assert.match(fault, new RegExp(`^internal error in the ${context}.*: Error: planted\n`));
  }

  for (const [hook, context] of [
    ['parse', 'parser'],
    ['verify', 'verifier of gpu.lane_id'],
  ]) {
    it(`costs one op where it is the op's ${hook}`, () => {
      const register = (dialect) => dialect.op('gpu.lane_id', { [hook]: planted });
      assertContained(linesWith(register, around('gpu.lane_id')), context);
    });

    for (const op of ['"x.op"() {a = !gpu.async.token} : () -> index', 'x.op %y: !gpu.async.token {\t}']) {
      it(`costs one op where it is the ${hook} of the type in ${op}`, () => {
        const register = (dialect) => dialect.type('gpu.async.token', { [hook]: planted });
        assertContained(linesWith(register, around(op)), 'parser');
      });
    }
  }

  it("costs one op where it is an attribute's parser", () => {
    const register = (dialect) => dialect.attribute('gpu.dim', { parse: planted });
    assertContained(linesWith(register, around('gpu.lane_id {x.a = #gpu<dim x>}')), 'parser');
  });

  it('costs one op where it recurses without end', () => {
    const parse = () => parse() + 1;
    const register = (dialect) => dialect.op('gpu.lane_id', { parse });
    assert.deepEqual(linesWith(register, around('gpu.lane_id')), [2, 4]);
    assert.match(faults.join(), /Maximum call stack/);
  });

  it('costs one op where it is a hazard', () => {
    HAZARDS.push(hazard('planted', { ops: ['gpu.lane_id'], inspect: planted }));
    try {
      assertContained(linesWith(Boolean, around('gpu.lane_id')), 'verifier of gpu.lane_id');
    } finally {
      HAZARDS.pop();
    }
  });

  it('leaves the regions of its op checked', () => {
    const register = (dialect) => dialect.op('gpu.module', { parse: planted });
    assert.deepEqual(linesWith(register, `gpu.module @m {\n${around('gpu.lane_id')}\n}`), [3, 5]);
  });
});

describe('a bug in the built program', () => {
  const input = around('arith.constant 1 : faulty');

  it('is logged by check, which goes on', () => {
    const { stdout, stderr } = spawnSync(process.execPath, [...FAULTY_MAPS, PROGRAM, 'check', '-'], {
      input,
      encoding: 'utf8',
    });
    assert.match(stderr, /internal error in the parser.*planted/);
    assert.deepEqual(stdout.match(/:\d+(?=:\d+: error)/g), [':2', ':4']);
  });

  it('fails the test that meets it', () => {
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(FAULTY_MAPS[1])}` };
    assert.throws(() => run(['check', '-'], { input, env }), /internal error/);
    assert.throws(
      () => linesWith((dialect) => dialect.op('gpu.lane_id', { parse: planted }), 'gpu.lane_id'),
      /planted/,
    );
  });

  const refused = (answer) => assert.rejects(answer, { code: -32603 });
  const BUGS = {
    'the parser': (client) => client.open('untitled:b', input),
    'a notification': (client) => client.open('untitled:faulty', ''),
    'a request': (client) => refused(client.at('hover', 'untitled:faulty', 0, 0)),
    'a promise that nothing waits for': (client) => client.at('hover', 'untitled:stray', 0, 0),
  };
  for (const [place, provoke] of Object.entries(BUGS)) {
    it(`is logged by the server, which goes on, where it is in ${place}`, async () => {
      const client = await Client.start({}, [], FAULTY_MAPS);
      await provoke(client);
      await client.open('untitled:a', around('gpu.lane_id'));
      assert.equal((await client.diagnostics('untitled:a', 1)).length, 2);
      assert.match((await client.at('hover', 'untitled:a', 2, 3)).contents.value, /index/);
      await assert.rejects(client.stop(), /internal error.*planted/);
      client.log = '';
    });
  }
});
