import assert from 'node:assert/strict';
import { sentence } from '../../server/src/features/prose';
import { markup } from '../../server/src/lsp/handlers/conversions';
import { CONFIG_FILE_NAME } from '../../shared/settings';
import { Client, FULL_CAPABILITIES } from '../lsp/client';
import { dag, def, dump, op, toy } from '../ods/tablegen';
import { check } from '../support/check';
import { run } from '../support/program';
import { temporaryProject } from '../support/project';
import { answersFor } from './answers';

const MARKUP = '``` [a](command:b) <img src=c> $(zap) $1 ::error::d %0A';
const CONTROLS = '\x1b[31m\x9b\x07\u202e\u2028';
/** The body of an MLIR string, with a line break before what would be a command and a fence. */
const STRING = `${MARKUP}${CONTROLS}\\0A::error::e\\0D\\0A\`\`\`\\0A# f`;
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Zl}\p{Bidi_Control}]/u;

describe("users' text in a command's output", () => {
  const project = temporaryProject();
  const name = process.platform === 'win32' ? 'a,%0A.mlir' : `a,%0A${CONTROLS}\n::error::b.mlir`;
  const output = (...args) => {
    const { stdout, stderr } = run(args, { cwd: project.path() });
    return stdout + stderr;
  };
  beforeEach(() => project.write(name, ` func.func @f() {\n  call @"${STRING}"() : () -> ()\n  return\n}\n`));

  it('is no terminal escape', () => {
    project.write(`sub/${CONFIG_FILE_NAME}`, JSON.stringify({ [CONTROLS]: 1, target: CONTROLS }));
    project.write('sub/c.mlir', `// mlir-gpu: target=${CONTROLS}\n`);
    const commands = [
      ...['text', 'json', 'sarif', 'github'].map((format) => ['check', '--format', format, '.', CONTROLS]),
      ['format', '--check', '.', CONTROLS],
      ['explain', CONTROLS],
      ['import', `${CONTROLS}.json`, '-o', 'out.json'],
      ['check', `--${CONTROLS}`],
    ];
    for (const args of commands) {
      const printed = output(...args);
      assert.match(printed, /\[31m/, args[0]);
      assert.doesNotMatch(printed, UNPRINTABLE, args.join(' '));
    }
  });

  it('comes back whole from JSON', () => {
    const [{ path, diagnostics }] = JSON.parse(output('check', '--format', 'json', '.')).files;
    assert.equal(path, name);
    assert.ok(diagnostics[0].message.includes(MARKUP + CONTROLS));
  });

  it('is no workflow command', () => {
    const [annotation, ...rest] = output('check', '--format', 'github', '.').split('\n');
    assert.match(annotation, /^::error file=a%2C%250A[^:,]*,line=2,.*::error::d %250A.*%0A::error::e%0D%0A/);
    assert.deepEqual(rest, ['Checked 1 file: 1 error.', '']);
  });
});

describe("users' text in an editor", () => {
  const project = temporaryProject();
  const completionItem = { snippetSupport: true, documentationFormat: ['markdown'] };
  let client: Client;
  beforeEach(async () => {
    client = await Client.start({
      textDocument: { ...FULL_CAPABILITIES.textDocument, completion: { completionItem } },
    });
  });
  afterEach(() => client.stop());

  function assertInert(markdown) {
    assert.match(markdown, /img src/);
    assert.doesNotMatch(markdown, UNPRINTABLE);
    const prose = markdown.replace(/^(`{3,})\w+\n[\s\S]*?\n\1`*$/gm, '').replace(/\\./g, '');
    assert.doesNotMatch(prose, /[`[<$]|^#/m);
  }

  it('stays text in hovers, signatures, completions and lenses', async () => {
    const uri = project.uri('a.mlir');
    const lines = [
      `#alias = "${STRING}"`,
      `module attributes {gpu.container_module} { gpu.module @m { gpu.func @k() kernel { gpu.return } }`,
      `func.func @"$(zap)${STRING}"(%n: index) attributes {a = #alias} {`,
      `  call @"$(zap)${STRING}"(%n) : (index) -> ()`,
      '  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)',
      '  return } }',
    ];
    await client.open(uri, lines.join('\n'));
    const at = (feature, line, word) => client.at(feature, uri, line, lines[line].indexOf(word) + 1);
    for (const [line, word] of [
      [2, '#alias'],
      [2, '@'],
      [3, '@'],
    ] as const)
      assertInert((await at('hover', line, word)).contents.value);
    const { signatures } = await at('signatureHelp', 3, '%n');
    assert.doesNotMatch(signatures[0].label, UNPRINTABLE);
    const [symbol] = (await at('completion', 3, '@')).items;
    assert.deepEqual([symbol.insertTextFormat, symbol.textEdit.newText.slice(0, 8)], [undefined, '@"$(zap)']);
    const [lens] = await client.request('textDocument/codeLens', { textDocument: { uri } });
    assert.match((await client.request('codeLens/resolve', lens)).command.title, /^1 launch from @\$\\28zap\)/);
  });

  it('stays text where an imported dialect brings it', async () => {
    const prose = { summary: `# ${MARKUP}${CONTROLS}`, description: `${MARKUP}\n\n# a\n\n\`\`\`\nb\n\`\`\`\`` };
    const box = {
      dialect: toy,
      mnemonic: 'b$x',
      parameters: dag({ size: 'unsigned' }),
      assemblyFormat: '`<` $size `>`',
    };
    const definitions = dump(
      def('AttrOrTypeDef TypeDef', { ...box, ...prose }),
      op('a$b', { ...prose, assemblyFormat: 'attr-dict' }),
    );
    project.write('dump.json', JSON.stringify(definitions));
    run(['import', 'dump.json', '-o', 'toy.json'], { cwd: project.path() });
    project.write(CONFIG_FILE_NAME, '{"dialects": ["toy.json"]}');
    const uri = project.uri('a.mlir');
    await client.open(uri, '!t = !toy.b$x<1>\ntoy.a$b\n');
    for (const [line, character, snippet] of [
      [0, 10, '!toy.b\\$x<$0>'],
      [1, 5, 'toy.a\\$b'],
    ] as const) {
      assertInert((await client.at('hover', uri, line, character)).contents.value);
      const { items } = await client.at('completion', uri, line, character);
      const item = items.find(({ label }) => label.includes('$'));
      assert.equal(item.textEdit.newText, snippet);
      assertInert((await client.request('completionItem/resolve', item)).documentation.value);
    }
  });
});

describe('a sentence', () => {
  it('starts no heading, list, rule or code block', () => {
    const cases = {
      '# a': '\\# a',
      '- a': '\\- a',
      '+ a': '\\+ a',
      '---': '\\---',
      '12. a': '12\\. a',
      '1) a': '1\\) a',
      '    a': 'a',
      '1.5 KiB': '1.5 KiB',
      'a+@b.co': 'a+\\@b.co',
    };
    for (const [text, escaped] of Object.entries(cases))
      assert.equal(markup([sentence(text)], 'markdown').value, escaped);
  });
});

describe('a name that JavaScript objects have', () => {
  const project = temporaryProject();
  const valid = (name) => `#${name} = 1 : i32
!${name} = i32
func.func @${name}(%${name}: !${name}) attributes {${name} = #${name}} {
  cf.br ^${name}
^${name}:
  call @${name}(%${name}) : (i32) -> ()
  "${name}.${name}"() {a = #${name}.${name}<${name}>} : () -> !${name}.${name}
  return
}
`;
  const mistaken = (name) => `// mlir-gpu: ${name}=1 target=${name} ignore=${name} llvm=${name}
gpu.module @m [#nvvm.target<chip = "${name}">, #rocdl.target<${name} = 1>] {
  gpu.func @k(%a: i32, %m: memref<4xf32, #gpu.address_space<${name}>>) kernel { gpu.return }
  gpu.func @l(%a: i32) kernel {
    %c = arith.constant 1 : i32
    %0:2 = "gpu.shuffle"(%a, %c, %c) {mode = "${name}"} : (i32, i32, i32) -> (i32, i1)
    %1 = "amdgpu.dpp"(%a, %a) {kind = "${name}"} : (i32, i32) -> i32
    %2 = "arith.cmpi"(%c, %c) {predicate = "${name}"} : (i32, i32) -> i1
    scf.if %2 { gpu.barrier }
    %3 = gpu.thread_id ${name}
    %4 = gpu.${name} %a : ${name}
    ${name} %${name}
    gpu.return
  }
}
`;

  for (const name of ['__proto__', 'constructor', 'toString', 'hasOwnProperty']) {
    it(`${name} is a name like any other`, () => {
      check(valid(name));
      const plain = `${name.slice(0, -1)}Q`;
      for (const text of [valid, mistaken]) {
        const expected = JSON.stringify(answersFor(text(plain), 22)).replaceAll(plain, name);
        assert.deepEqual(answersFor(text(name), 22), JSON.parse(expected));
      }
    });
  }

  it('is an unknown key, code, chip or command', () => {
    project.write(
      CONFIG_FILE_NAME,
      '{"__proto__": {"llvm": 13}, "target": "toString", "severities": {"constructor": "off"}}',
    );
    project.write('a.mlir', '');
    const { status, stdout, stderr } = run(['check', 'a.mlir'], { cwd: project.path() });
    assert.deepEqual([status, stdout], [2, 'Checked 1 file: no errors.\n']);
    for (const name of ['__proto__', 'toString', 'constructor']) assert.ok(stderr.includes(name), stderr);
    for (const args of [
      ['constructor'],
      ['explain', 'constructor'],
      ['check', '--format', 'constructor', '.'],
      ['check', '--constructor', '.'],
    ]) {
      const refused = run(args, { cwd: project.path() });
      assert.deepEqual([refused.status, /constructor[\s\S]*--help/.test(refused.stderr)], [2, true], refused.stderr);
    }
  });
});
