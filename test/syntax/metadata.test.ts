import { check } from '../support/check';

const withBlob = (entry) => `
  {-#
    dialect_resources: {
      builtin: {
        ${entry}
      }
    }
  #-}
`;

describe('file metadata', () => {
  it('accepts blobs, and any resource of an owner that it does not know', () => {
    check(`
      "some.op"() {value = dense_resource<weights> : tensor<1xi16>} : () -> ()
      {-#
        dialect_resources: { builtin: { weights: "0x020000000700" }, other: { flag: true } },
        external_resources: { reproducer: { "pass pipeline": "any(cse)" } }
      #-}
    `);
  });

  it('checks the form and alignment of a blob', () => {
    check(withBlob(`weights: "text" // error: expected hex string blob for key 'weights'`));
    check(withBlob('weights: "0x0200" // error: to encode alignment in first 4 bytes'));
    check(withBlob('weights: "0x06000000" // error: but got non-power-of-2 value: 6'));
  });

  it('reports an unknown section', () => {
    check(`{-# resources: {} #-} // error: unknown key 'resources' in file metadata dictionary`);
  });
});
