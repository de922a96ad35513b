import assert from 'node:assert/strict';
import { check } from '../support/check';
import { itReads, itRejects, parseAttribute } from '../support/parse';

describe('builtin attributes', () => {
  itReads([
    ['7', '7 : i64'],
    ['255 : i8', '-1 : i8'],
    '255 : ui8',
    '-128 : si8',
    ['-1 : i1', 'true'],
    ['2.5 : f32', '2.500000e+00 : f32'],
    ['0xC000 : f16', '-2.000000e+00 : f16'],
    ['0x3F80 : bf16', '1.000000e+00 : bf16'],
    ['"a\\n\\"" : i8', '"a\\0A\\22" : i8'],
    '[1, 2 : i32, unit, [], f32]',
    ['{z, "a b" = @m::@"k 1"}', '{"a b" = @m::@"k 1", z}'],
    'array<i1: true, false>',
    'array<i16: -4, 9>',
    'array<f64>',
    'dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>',
    ['dense<[1.0, 1.0]> : vector<2xf32>', 'dense<1.000000e+00> : vector<2xf32>'],
    'dense<> : tensor<0xi32>',
    'dense<(1, -1)> : tensor<3xcomplex<i8>>',
    'dense<"0x0102"> : tensor<9xi1>',
    'dense<["a", "b"]> : tensor<2x!text.word>',
    'dense_resource<weights> : tensor<?xf32>',
    'sparse<[[0, 1]], [5]> : tensor<1x2xi32>',
    'sparse<> : tensor<4xf32>',
    'strided<[4, -1], offset: ?>',
    'distinct[3]<"scope">',
    '#tile.size<[2, 2]> : index',
  ]);

  itRejects([
    ['256 : i8', 'integer constant out of range for attribute'],
    ['128 : si8', 'integer constant out of range for attribute'],
    ['-129 : i8', 'integer constant out of range for attribute'],
    ['-1 : ui8', 'negative integer literal not valid for unsigned integer type'],
    ['1 : f32', 'unexpected decimal integer literal for a floating point value'],
    ['0x10000 : f16', 'hexadecimal float constant out of range for type'],
    ['1.0 : index', 'floating point value not valid for specified type'],
    ['1 : none', 'integer literal not valid for specified type'],
    ['{a, b, a}', "duplicate key 'a' in dictionary attribute"],
    [`{${Array.from({ length: 40 }, (_, index) => `k${index}`)}, k30}`, "duplicate key 'k30'"],
    ['@a::b', 'expected nested symbol reference identifier'],
    ['[1 2]', "expected ',' or ']'"],
    ['array<i4: 1>', 'element type bitwidth must be a multiple of 8'],
    ['array<i1: 1>', "expected 'true' or 'false' values for i1 type"],
    ['array<i8: 300>', 'integer constant out of range'],
    ['dense<1> : i32', 'elements literal must be a shaped type'],
    ['dense<1> : tensor<?xi32>', 'elements literal type must have static shape'],
    ['dense<[1, 2]> : tensor<3xi32>', 'inferred shape of elements literal ([2]) does not match type ([3])'],
    ['dense<[[1], 2]> : tensor<2xi32>', 'ranks are not consistent between elements'],
    ['dense<[1, 2.0]> : tensor<2xi32>', 'expected integer elements, but parsed floating-point'],
    ['dense<true> : tensor<2xi8>', "expected i1 type for 'true' or 'false' values"],
    ['dense<1> : tensor<2xcomplex<i8>>', "parsed 1 elements, but type ('complex<i8>') expected 2 elements"],
    [`dense<[${'1, '.repeat(4999)}256]> : tensor<5000xi8>`, 'integer constant out of range for type'],
    ['dense<[7]> : tensor<1x!text.word>', 'expected string token, got 7'],
    ['dense<"0x0g"> : tensor<1xi8>', 'expected string containing hex digits'],
    ['dense<"0x000000"> : tensor<2xi16>', 'elements hex data size is invalid'],
    ['sparse<[[0, 2]], [5]> : tensor<1x2xi32>', 'sparse index #0 is not contained within the value shape'],
    ['sparse<[[0]], [5, 6]> : tensor<4xi32>', 'inferred shape of values literal ([2])'],
    ['strided<[a]>', "expected a 64-bit signed integer or '?'"],
    ['[{a = '.repeat(5000), 'nesting is deeper than the limit'],
    [`dense<${'['.repeat(5000)}`, 'nesting is deeper than the limit'],
  ]);

  it('keeps the numbers of short literals only', () => {
    assert.deepEqual(parseAttribute('dense<[3, -0x10]> : vector<2xi32>').values, [3, -16]);
    assert.equal(parseAttribute(`dense<[${'1, '.repeat(4999)}2]> : tensor<5000xi8>`).values, undefined);
  });

  it('reports an element on its own line', () => {
    check(`
      #table = dense<[1,
                      2.5, // error: expected integer elements
                      3]> : tensor<3xi32>
    `);
  });

  it('reads the type after a dialect attribute that it has met without one', () => {
    check(`
      "some.op"() {a = #tile.size<2>, b = #tile.size<2> : index, c = #tile.size<2>} : () -> ()
    `);
  });

  it('says nothing of an undefined alias in a body that it does not understand', () => {
    check('"some.op"() {a = #tile.slice<{parent = #missing, of = @nowhere}>} : () -> ()');
  });
});
