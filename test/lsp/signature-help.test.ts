import assert from 'node:assert/strict';
import { Client } from './client';

const URI = 'untitled:call';
const TEXT = 'func.func @f(%a: i32, %b: f32) {\n  call @f(%a, \n}';

describe('signature help over the protocol', () => {
  for (const [labelOffsetSupport, labels] of [
    [false, ['%a: i32', '%b: f32']],
    [
      true,
      [
        [3, 10],
        [12, 19],
      ],
    ],
  ]) {
    it(`labels parameters by ${labelOffsetSupport ? 'offsets' : 'text'}`, async () => {
      const signatureHelp = { signatureInformation: { parameterInformation: { labelOffsetSupport } } };
      const client = await Client.start({ textDocument: { signatureHelp } });
      await client.open(URI, TEXT);
      assert.deepEqual(await client.at('signatureHelp', URI, 1, 14), {
        signatures: [{ label: '@f(%a: i32, %b: f32)', parameters: labels.map((label) => ({ label })) }],
        activeSignature: 0,
        activeParameter: 1,
      });
      await client.stop();
    });
  }
});
