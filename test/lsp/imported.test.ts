import assert from 'node:assert/strict';
import { CONFIG_FILE_NAME as CONFIG } from '../../shared/settings';
import { run } from '../support/program';
import { temporaryProject } from '../support/project';
import { TOY_SOURCE, toyDump } from '../support/toy';
import { Client, range } from './client';

describe('an imported dialect in the server', () => {
  let client: Client;
  afterEach(() => client.stop());
  const project = temporaryProject();
  const importToy = (opName) => {
    project.write('dump.json', toyDump(opName));
    run(['import', 'dump.json', '-I', 'my include', '-o', 'build/toy.json'], { cwd: project.path() });
  };

  it('leads into its .td file, and follows a new import', async () => {
    project.write('my include/toy/Toy.td', TOY_SOURCE);
    project.write(CONFIG, '{"dialects": ["build/toy.json"]}');
    importToy('negate');
    client = await Client.start();
    const uri = project.uri('a.mlir');
    await client.open(uri, '%0 = arith.constant 1 : i32\ntoy.negate %0 : i32\n');
    const position = { line: 1, character: 5 };
    assert.deepEqual(await client.request('textDocument/definition', { textDocument: { uri }, position }), [
      { uri: project.uri('my include/toy/Toy.td'), range: range(2, 0) },
    ]);
    importToy('invert');
    const { diagnostics } = await client.until(() => client.published.find((each) => each.diagnostics.length > 0));
    assert.match(diagnostics[0].message, /'toy.negate' is unknown/);
  });
});
