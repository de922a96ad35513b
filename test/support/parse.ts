/** Reads a type or an attribute on its own. */
import assert from 'node:assert/strict';
import { printAttribute } from '../../server/src/ir/print';
import { conventionsOf } from '../../server/src/syntax/conventions';
import { Parser, SyntaxFailure } from '../../server/src/syntax/parser';
import { TextBuffer } from '../../server/src/text/text-buffer';

const NO_DIALECTS = { release: 22, conventions: conventionsOf(22), dialect: () => undefined, op: () => undefined };

/** A type is read as the attribute that holds it. */
export function parseAttribute(text) {
  const parser = new Parser(new TextBuffer(text), text.length, NO_DIALECTS, () => null);
  parser.jumpTo(0);
  const attribute = parser.attribute();
  assert.equal(parser.token, 'end');
  return attribute;
}

export const parseType = (text) => parseAttribute(text).value;

/** A test for each text, or for each pair of a text and how it prints. */
export function itReads(cases) {
  for (const entry of cases) {
    const [text, printed] = typeof entry === 'string' ? [entry, entry] : entry;
    it(`reads ${text}`, () => assert.equal(printAttribute(parseAttribute(text)), printed));
  }
}

/** A test for each pair of a text and a part of its error. */
export function itRejects(cases) {
  for (const [text, message] of cases) {
    it(`rejects ${text.slice(0, 80)}`, () => {
      assert.throws(
        () => parseAttribute(text),
        (failure) => failure instanceof SyntaxFailure && failure.message.includes(message),
      );
    });
  }
}
