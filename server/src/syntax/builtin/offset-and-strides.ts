/** `offset: ?, strides: [4, 1]`, which stands for an affine map in a memref type. */
import type { AffineExpression, AffineMap } from '../../ir/affine';
import { affineAdd, affineBinary, affineConstant, affineDimension, affineSymbol } from '../../ir/affine-expressions';
import { affineMap } from '../../ir/affine-maps';
import type { Parser } from '../parser';

/** The parser stands on `offset`. Each `?` becomes the next symbol. */
export function parseOffsetAndStrides(parser: Parser): AffineMap {
  let symbols = 0;
  const optionalValue = (): AffineExpression | undefined => {
    if (parser.accept('?')) return affineSymbol(symbols++);
    return parser.is('integer') ? affineConstant(Number(parser.take())) : undefined;
  };
  const stride = (): AffineExpression => {
    if (parser.is('integer') && Number(parser.spelling) === 0) parser.fail('invalid memref stride');
    return optionalValue() ?? parser.fail(`invalid integer value: ${parser.spelling}`);
  };

  parser.advance();
  parser.expect(':', 'expected colon after `offset` keyword');
  const offset = optionalValue() ?? parser.failExpected('invalid offset');
  parser.expect(',', 'expected comma after offset value');
  if (!parser.acceptKeyword('strides')) parser.failExpected('expected `strides` keyword after offset specification');
  parser.expect(':', 'expected colon after `strides` keyword');
  const strides = parser.delimited('[', stride, ' in stride list');
  const terms = strides.map((each, position) => affineBinary('*', affineDimension(position), each));
  return affineMap(strides.length, symbols, [terms.reduce((sum, term) => affineAdd(sum, term), offset)]);
}
