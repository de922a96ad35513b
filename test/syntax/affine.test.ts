import assert from 'node:assert/strict';
import { identityMap, isMinorIdentity, isPermutation, isProjectedPermutation } from '../../server/src/ir/affine-maps';
import { itReads, itRejects, parseAttribute } from '../support/parse';

const map = (results) => `affine_map<(d0, d1)[s0] -> (${results})>`;

describe('affine maps and sets', () => {
  itReads(
    [
      ['2 + d1 + 3 + s0', 'd1 + s0 + 5'],
      ['d1 + d0', 'd0 + d1'],
      ['d0 * 3 - d0', 'd0 * 2'],
      ['2 * d0 * s0', '(d0 * s0) * 2'],
      ['-d0 - (d1 + s0) - 1', '-d0 - (d1 + s0) - 1'],
      ['(d0 * 8 + d1) floordiv 4', 'd0 * 2 + d1 floordiv 4'],
      ['(d0 * 8 + d1) mod 4', 'd1 mod 4'],
      ['d0 - (d0 floordiv 4) * 4', 'd0 mod 4'],
      ['d0 - (d0 floordiv s0) * s0', 'd0 mod s0'],
      ['-7 floordiv 2, -7 ceildiv 2, -7 mod 2, 7 mod 0', '-4, -3, 1, 7 mod 0'],
    ].map((pair) => pair.map(map)),
  );

  itReads([
    ['affine_set<(i)[n] : (i <= n, i == 2)>', 'affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>'],
    ['affine_set<() : ()>', 'affine_set<() : (0 == 0)>'],
  ]);

  itRejects([
    [map('d0 * d1'), 'at least one of the multiply operands has to be either a constant or symbolic'],
    [map('s0 mod d1'), 'right operand of mod has to be either a constant or symbolic'],
    [map('d2'), 'use of undeclared identifier'],
    [map('d0 +'), 'missing right operand of binary operator'],
    [map('* d0'), 'missing left operand of binary operator'],
    [map('()'), 'no expression inside parentheses'],
    [map('%i'), 'unexpected ssa identifier'],
    [map('9223372036854775808'), 'constant too large for index'],
    ['affine_map<(i)[i] -> ()>', "redefinition of identifier 'i'"],
    ['affine_map<(i) : (i >= 0)>', 'expected AffineMap, but got IntegerSet'],
    ['affine_set<(i) : (i > 0)>', "expected '== affine-expr' or '>= affine-expr'"],
    [map('('.repeat(5000)), 'deeper than the limit'],
    [map(`${'d0 + d1 + '.repeat(20000)}1`), 'deeper than the limit'],
  ]);

  it('makes equal maps one object', () => {
    assert.equal(parseAttribute('affine_map<(row, column) -> (row + 0, column * 1)>'), identityMap(2));
  });

  it('does not vouch for a constant that it has to round', () => {
    assert.equal(parseAttribute(map('d0 + 9223372036854775807')).exact, false);
  });

  it('tells permutations and minor identities apart', () => {
    const classify = (results) => {
      const parsed = parseAttribute(`affine_map<(i, j, k) -> (${results})>`);
      return [isPermutation(parsed), isProjectedPermutation(parsed), isMinorIdentity(parsed)];
    };
    assert.deepEqual(classify('k, i, j'), [true, true, false]);
    assert.deepEqual(classify('j, k'), [false, true, true]);
    assert.deepEqual(classify('i, i, k'), [false, false, false]);
  });
});
