import assert from 'node:assert/strict';
import { arrayAttribute, integerAttribute } from '../../server/src/ir/attributes';
import { printAttribute } from '../../server/src/ir/print';
import { I64 } from '../../server/src/ir/types';
import { unquote } from '../../server/src/syntax/lexer';
import { itReads, itRejects, parseAttribute } from '../support/parse';

describe('escapes in strings', () => {
  for (const [body, value] of [
    ['a\\n\\t\\\\41\\"', 'a\n\t\\41"'],
    ['\\41\\c3\\A9\\F0\\9F\\98\\80é', 'Aé😀é'],
    ['\\C3\\A9\\FF', '\xc3\xa9\xff'],
    ['\\C3x\\A9', '\xc3x\xa9'],
    ['\\EF\\BB\\BF', '\ufeff'],
  ]) {
    it(`reads ${body}, once and many times over`, () => {
      assert.equal(unquote(`"${body}"`), value);
      assert.equal(unquote(`"${`${body} `.repeat(5000)}"`), `${value} `.repeat(5000));
    });
  }
});

describe('long arrays', () => {
  const numbers = Array.from({ length: 3000 }, (_, index) => index - 5);
  const endingIn = (last: string) => parseAttribute(`[${numbers}, ${last}]`);

  it('are one object, whether parsed or built', () => {
    const elements = numbers.map((number) => integerAttribute(number, I64));
    const parsed = parseAttribute(`[${numbers}]`);
    assert.ok(parsed.kind === 'array' && parsed.elements.every((element, index) => element === elements[index]));
    assert.equal(parsed.elements.length, elements.length);
    assert.ok(parsed === arrayAttribute(elements));
    assert.ok(endingIn('true') === endingIn('1 : i1'));
  });

  it('print their beginning, with nothing left out of it', () => {
    const ones = new Array(3000).fill(1).join(', ');
    assert.equal(printAttribute(parseAttribute(`[${ones}, "last"]`)), `[${ones.slice(0, 1999)}...`);
  });

  it('differ where one element does', () => {
    const lasts = ['0', '1', '0 : i32', '0.0', '-0.0', '0.0 : f32', '"0"', '[0]'];
    assert.equal(new Set(lasts.map(endingIn)).size, lasts.length);
  });
});

describe('numbers in the middle of a dense literal', () => {
  itReads([['dense<[7, 7,7, 0x7, 7]> : tensor<5xi8>', 'dense<7> : tensor<5xi8>']]);
  itRejects([
    ['dense<[1, 256, 3]> : tensor<3xi8>', 'integer constant out of range for type'],
    ['dense<[1, -129, 3]> : tensor<3xi8>', 'integer constant out of range for type'],
    ['dense<[1, 2.5e-1, 3]> : tensor<3xi8>', 'expected integer elements, but parsed floating-point'],
    ['dense<[1, 2, 3, 4]> : tensor<3xi8>', 'inferred shape of elements literal ([4]) does not match type ([3])'],
  ]);
});
