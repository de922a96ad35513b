import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { earlierPrintOf, outdent } from '../../client/src/pass-text';
import { PASSES_REQUEST } from '../../shared/messages';
import { Client } from '../lsp/client';

const KERNEL = 'gpu.func @k() kernel {\n  gpu.return\n}\n';
const indent = (text) => text.replace(/^(?=.)/gm, '  ');
const KERNELS = `gpu.module @k {\n${indent(KERNEL)}}\n`;
const FUNCTION = 'func.func private @f()\n';
const MODULE = `module attributes {gpu.container_module} {\n${indent(KERNELS + FUNCTION)}}\n`;

/** The pass and the text that the last of these dumps is compared with. */
async function compared(...bodies) {
  const uri = 'untitled:dump';
  const text = bodies.map((body, index) => `// -----// IR Dump After P${index} (p) //----- //\n${body}\n`).join('');
  const client = await Client.start({ textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } });
  try {
    client.open(uri, text);
    const passes = await client.request(PASSES_REQUEST, { textDocument: { uri } });
    const outline = await client.request('textDocument/documentSymbol', { textDocument: { uri } });
    const found = earlierPrintOf(passes.at(-1), { passes, outline, lineAt: (line) => text.split('\n')[line] });
    const document = TextDocument.create(uri, 'mlir', 1, text);
    return found && [found.pass.name, outdent(document.getText(found.range), found.range.start.character)];
  } finally {
    await client.stop();
  }
}

describe('the comparison of a pass', () => {
  it('skips the dumps of other ops', async () => {
    assert.deepEqual(await compared(MODULE, FUNCTION, KERNELS, FUNCTION), ['P1', FUNCTION]);
    assert.deepEqual(await compared(MODULE, FUNCTION, MODULE), ['P0', MODULE]);
    assert.equal(await compared(KERNELS, FUNCTION), undefined);
  });

  it('cuts an op out of its module, and tells a kernel from the module of its name', async () => {
    assert.deepEqual(await compared(MODULE, FUNCTION), ['P0', FUNCTION]);
    assert.deepEqual(await compared(MODULE, KERNELS), ['P0', KERNELS]);
    assert.deepEqual(await compared(MODULE, KERNEL), ['P0', KERNEL]);
  });
});
