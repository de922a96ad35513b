/** Constants, and the ops that build composites or take them apart. */
import { elementsOf, integersOf, typeOfAttribute } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementCount, isDialectType, isOpaque, isShaped } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import { type Family, requireResultType } from './rules';
import { componentCount, componentType, compositeOf, known, match } from './type-queries';

export function registerComposites({ op, rule }: Family): void {
  op('Constant', { parse: parseConstant });
  op('CompositeExtract', { parse: parseExtract });
  op('CompositeInsert', { parse: parseInsert });
  rule('Constant', (verifier) => verifyConstant(verifier, heldValue(verifier), verifier.op.results[0].type));
  rule('EXT.ConstantCompositeReplicate', verifyReplicate);
  rule('CompositeConstruct', verifyConstruct);
  rule('CompositeExtract', (verifier) => {
    const expected = indexedType(verifier);
    const written = quoteType(verifier.op.results[0].type);
    requireResultType(
      verifier,
      expected,
      `invalid result type: expected ${quoteType(expected)} but provided ${written}`,
    );
  });
  rule('CompositeInsert', verifyInsert);
  rule('VectorShuffle', verifyShuffle);
}

const heldValue = ({ op }: Verifier): Attribute => op.attribute('value') ?? notUnderstood();

function parseConstant(parser: OpParser): void {
  const value = parser.attribute();
  parser.addAttribute('value', value);
  if (value.kind === 'opaque-attr') notUnderstood();
  const type = typeOfAttribute(value);
  const needsType = !type || type.kind === 'none' || type.kind === 'tensor';
  const hasType = needsType || (isDialectType(type, 'spirv.arm.tensor') && parser.is(':'));
  parser.addResults([hasType ? parser.colonType() : type]);
}

function parseExtract(parser: OpParser): void {
  const composite = parser.operand();
  const at = parser.start;
  const indices = parser.attribute();
  parser.addAttribute('indices', indices);
  const type = parser.colonType();
  parser.addOperand(composite, type);
  parser.addResults([memberAt(type, indices, (message) => parser.failCustom(message, { at }))]);
}

function parseInsert(parser: OpParser): void {
  const [object, composite] = parser.operandList(undefined, 2);
  parser.addAttribute('indices', parser.attribute());
  parser.addOperand(object, parser.colonType());
  parser.expectKeyword('into');
  const type = parser.type();
  parser.addOperand(composite, type);
  parser.addResults([type]);
}

function memberAt(outermost: Type, indices: Attribute | undefined, fail: (message: string) => never): Type {
  const path = elementsOf(indices) ?? fail("expected a 32-bit integer array attribute for 'indices'");
  if (path.length === 0) fail('expected at least one index for spirv.CompositeExtract');
  return path.reduce((type: Type, step) => {
    if (step.kind !== 'integer-attr')
      return fail(`expected an 32-bit integer for index, but found '${printAttribute(step)}'`);
    const index = Number(step.value);
    const { count, member } =
      compositeOf(type) ?? fail(`cannot extract from non-composite type ${quoteType(type)} with index ${index}`);
    if (count !== undefined && (index < 0 || index >= count))
      fail(`index ${index} out of bounds for ${quoteType(type)}`);
    return member(index);
  }, outermost);
}

const indexedType = (verifier: Verifier): Type =>
  memberAt(verifier.op.operand('composite').type, verifier.op.attribute('indices'), (text) => verifier.failPlain(text));

function verifyInsert(verifier: Verifier): void {
  const [object, composite] = verifier.op.operands;
  const expected = indexedType(verifier);
  if (differ(expected, object.type)) {
    verifier.fail(`object operand type should be ${quoteType(expected)}, but found ${quoteType(object.type)}`);
  }
  const both = `${quoteType(composite.type)} vs ${quoteType(verifier.op.results[0].type)}`;
  requireResultType(
    verifier,
    composite.type,
    `result type should be the same as the composite type, but found ${both}`,
  );
}

function verifyConstruct(verifier: Verifier): void {
  const { operands, results } = verifier.op;
  const { type } = results[0];
  const composite = compositeOf(type) ?? notUnderstood();
  const isSplat = match('coopmatrix', type) !== undefined;
  const count = isSplat ? 1 : (composite.count ?? notUnderstood());
  const requireCount = (given: number): void => {
    if (given !== count) verifier.fail(`has incorrect number of operands: expected ${count}, but provided ${given}`);
  };
  const requireType = (fault: string, expected: Type, given: Type): void => {
    if (differ(expected, given)) verifier.fail(`${fault} ${quoteType(expected)}, but provided ${quoteType(given)}`);
  };
  if (isSplat || operands.length === count) {
    requireCount(operands.length);
    for (const [index, use] of operands.entries()) {
      requireType('operand type mismatch: expected operand type', composite.member(index), use.type);
    }
    return;
  }
  if (type.kind !== 'vector') {
    verifier.fail(
      'expected to return a vector or cooperative matrix when the number of constituents is less than what the result needs',
    );
  }
  for (const use of operands) {
    if (known(use.type).kind === 'dialect-type') {
      verifier.fail(
        `operand type mismatch: expected operand to have a scalar or vector type, but provided ${quoteType(use.type)}`,
      );
    }
    requireType('operand element type mismatch: expected to be', type.element, componentType(use.type));
  }
  requireCount(operands.reduce((sum, use) => sum + componentCount(use.type), 0));
}

function verifyConstant(verifier: Verifier, value: Attribute, type: Type): void {
  const array = match('array', type);
  if (value.kind === 'array') {
    if (!array) verifier.fail('must have spirv.array result type for array value');
    for (const element of value.elements) verifyConstant(verifier, element, array.elementType);
    return;
  }
  if (value.kind === 'opaque-attr' || (value.kind === 'elements' && isOpaque(value.type))) return;
  if (value.kind !== 'elements' && value.kind !== 'integer-attr' && value.kind !== 'float-attr') {
    verifier.fail(`cannot have attribute: ${printAttribute(value)}`);
  }
  if (!differ(value.type, type)) return;
  const mismatch = `type (${quoteType(type)}) does not match value type (${quoteType(value.type)})`;
  if (value.kind !== 'elements') verifier.fail(`result ${mismatch}`);
  if (!array) verifier.fail(`result or element ${mismatch}, must be the same or spirv.array`);
  let [count, element] = [1, type];
  for (let level: typeof array | undefined = array; level; level = match('array', element)) {
    count *= level.count;
    element = level.elementType;
  }
  if (element.kind !== 'integer' && element.kind !== 'float') verifier.fail('only support nested array result type');
  if (!isShaped(value.type) || !value.type.shape) return;
  if (differ(element, value.type.element)) {
    verifier.fail(
      `result element type (${quoteType(element)}) does not match value element type (${quoteType(value.type.element)})`,
    );
  }
  const given = elementCount(value.type.shape);
  if (given !== count)
    verifier.fail(`result number of elements (${count}) does not match value number of elements (${given})`);
}

function verifyReplicate(verifier: Verifier): void {
  const given = typeOfAttribute(heldValue(verifier)) ?? notUnderstood();
  const allowed: Type[] = [];
  for (let level = compositeOf(verifier.op.results[0].type); level; level = compositeOf(level.member(0))) {
    allowed.push(level.member(0));
  }
  if (allowed.length === 0 || allowed.some((type) => !differ(type, given))) return;
  verifier.failPlain(
    `expected value attribute type ${allowed.map(quoteType).join(' or ')}, but got: ${quoteType(given)}`,
  );
}

function verifyShuffle(verifier: Verifier): void {
  const { op } = verifier;
  const selectors = integersOf(op.attribute('components')) ?? notUnderstood();
  const count = componentCount(op.results[0].type);
  if (count !== selectors.length) {
    verifier.fail(
      `result type element count (${count}) mismatch with the number of component selectors (${selectors.length})`,
    );
  }
  const total = componentCount(op.operands[0].type) + componentCount(op.operands[1].type);
  const stray = selectors.map((selector) => selector >>> 0).find((index) => index >= total && index !== 0xffffffff);
  if (stray !== undefined)
    verifier.fail(`component selector ${stray} out of range: expected to be in [0, ${total}) or 0xffffffff`);
}
