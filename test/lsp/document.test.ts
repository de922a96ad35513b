import assert from 'node:assert/strict';
import fc from 'fast-check';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Document } from '../../server/src/lsp/workspace/document';
import { pinned } from '../support/check';

const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r', '\r\n', '😀'), maxLength: 30 });
const position = fc.record({ line: fc.oneof(fc.nat(12), fc.nat(9000)), character: fc.nat(8) });
const range = fc.record({ start: position, end: position });
const change = fc.oneof(
  { weight: 9, arbitrary: fc.record({ range, text }) },
  { weight: 1, arbitrary: fc.record({ text }) },
);
const step = fc.record({ changes: fc.array(change, { minLength: 1, maxLength: 3 }), range, offset: fc.nat(40_000) });

const observe = (document, { range, offset }) => [
  document.version,
  document.lineCount,
  document.getText(),
  document.offsetAt(range.start),
  document.positionAt(offset),
  document.positionAt(offset % 40),
  document.getLineRange(range.start.line),
  document.getEOLCharacters(range.start.line),
];

describe('Document', () => {
  it("behaves as the library's own through random edits", () => {
    const property = fc.property(text, fc.constantFrom(1, 2000), fc.array(step), (unit, copies, steps) => {
      const ours = new Document('a:b', 'mlir', 0, unit.repeat(copies), pinned(22));
      let theirs = TextDocument.create('a:b', 'mlir', 0, unit.repeat(copies));
      for (const [version, each] of steps.entries()) {
        ours.update(each.changes, version);
        for (const one of each.changes) {
          // The library's line index goes wrong after a range outside the text, so it is built anew.
          theirs = TextDocument.create('a:b', 'mlir', version, TextDocument.update(theirs, [one], version).getText());
        }
        assert.deepEqual(observe(ours, each), observe(theirs, each));
        assert.equal(ours.getText(each.range), theirs.getText(each.range));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
