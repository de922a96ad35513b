/** The complex dialect. */
import { elementsOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, isOpaque } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { readFloat } from '../../syntax/format/readers';
import type { RegisterDialect } from '../builder';

export const registerComplex: RegisterDialect = (dialect) => {
  dialect.releases(22).hasEveryRule();
  dialect.op('complex.constant', { verify: verifyConstant });
  dialect.op('complex.bitcast', { verify: verifyBitcast });
  dialect.attribute('complex.number', {
    parse(parser) {
      parser.expect('<');
      const at = parser.start;
      const element = parser.colonType();
      readFloat(parser);
      parser.expect(',');
      readFloat(parser);
      parser.expect('>');
      if (element.kind !== 'float' && !isOpaque(element))
        parser.failCustom('element type of the complex attribute must be float like type.', { at });
      return undefined;
    },
  });
};

function verifyConstant(verifier: Verifier): void {
  const { op } = verifier;
  const parts = elementsOf(op.attribute('value')) ?? notUnderstood();
  if (parts.length !== 2)
    verifier.fail("requires 'value' to be a complex constant, represented as array of two values");
  const types = parts.map((part) =>
    part.kind === 'float-attr' || part.kind === 'integer-attr'
      ? part.type
      : verifier.fail("requires attribute's elements to be float or integer attributes"),
  );
  const [{ type }] = op.results;
  if (type.kind !== 'complex' || !types.some((each) => differ(each, type.element))) return;
  verifier.fail(
    `requires attribute's element types (${types.map(quoteType).join(', ')}) to match the element type of the op's ` +
      `return type (${quoteType(type.element)})`,
  );
}

function verifyBitcast(verifier: Verifier): void {
  const [from, to] = [verifier.op.operands[0].type, verifier.op.results[0].type];
  if (!differ(from, to) || isOpaque(from) || isOpaque(to)) return;
  const fromWidth = totalWidth(from) ?? verifier.fail('operand must be int/float/complex');
  const toWidth = totalWidth(to) ?? verifier.fail('result must be int/float/complex');
  if ((from.kind === 'complex') === (to.kind === 'complex'))
    verifier.fail('requires that either input or output has a complex type');
  if (fromWidth !== toWidth)
    verifier.fail('casting bitwidths do not match', { hint: `It casts ${fromWidth} bits to ${toWidth}.` });
}

const totalWidth = (type: Type): number | undefined =>
  type.kind === 'complex' ? 2 * (bitWidth(type.element) ?? notUnderstood()) : bitWidth(type);
