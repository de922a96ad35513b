/** The `{-# ... #-}` section of a file, which holds resources. */
import type { Parser } from '../parser';
import { hexByteCount, rejectAttribute } from './numbers';

export function parseFileMetadata(parser: Parser): void {
  parser.advance();
  parser.listUntil('#-}', () => {
    const { start: at, end } = parser;
    const key = parser.optionalKeyword() ?? parser.fail('expected identifier key in file metadata dictionary');
    parser.expect(':');
    if (key !== 'dialect_resources' && key !== 'external_resources') {
      parser.fail(`unknown key '${key}' in file metadata dictionary`, { at, end });
    }
    parser.expect('{');
    parser.listUntil('}', () => parseGroup(parser, key === 'dialect_resources'));
  });
}

/** The name of a resource. `section` is what MLIR calls the entry where the name is missing. */
export function parseResourceKey(parser: Parser, section: 'resource' | 'external_resources'): string {
  return (
    parser.optionalKeyword() ?? parser.optionalString() ?? parser.fail(`expected identifier key for '${section}' entry`)
  );
}

/** `owner: { key: value, ... }`. Of all owners, we know only what the builtin dialect takes. */
function parseGroup(parser: Parser, isOfDialect: boolean): void {
  const owner = parser.optionalKeyword() ?? parser.fail("expected identifier key for 'resource' entry");
  parser.expect(':');
  parser.expect('{');
  parser.listUntil('}', () => {
    const key = parseResourceKey(parser, isOfDialect ? 'resource' : 'external_resources');
    parser.expect(':');
    if (parser.is('error')) parser.fail(parser.errorMessage);
    if (isOfDialect && owner === 'builtin') checkBlob(parser, key);
    parser.advance();
  });
}

function checkBlob(parser: Parser, key: string): void {
  const { spelling, start } = parser;
  const bytes = hexByteCount(spelling);
  const expected = `expected hex string blob for key '${key}'`;
  if (bytes === undefined) rejectAttribute(parser, expected, start);
  if (bytes < 4) rejectAttribute(parser, `${expected} to encode alignment in first 4 bytes`, start);
  // The lowest byte comes first.
  const alignment = Number.parseInt(spelling.slice(3, 11).replace(/(..)(..)(..)(..)/, '$4$3$2$1'), 16);
  if ((alignment & (alignment - 1)) !== 0) {
    const message = `${expected} to encode alignment in first 4 bytes, but got non-power-of-2 value: ${alignment}`;
    rejectAttribute(parser, message, start);
  }
}
