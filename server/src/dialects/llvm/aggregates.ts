/** Taking structs, arrays and vectors apart and putting them together. */
import { integersOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque } from '../../ir/type-queries';
import { type Type, UNKNOWN, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { arrayBody, isIncompatible, isStruct, structBody } from './type-queries';

export function registerAggregates(dialect: DialectBuilder): void {
  dialect.directive('InsertExtractValueElementType', (parser, value, container, position) => {
    // MLIR reports these at the next token, which is on a later line.
    value.types = [memberType(container.types[0], position.attribute, (message) => parser.failCustom(message))];
  });
  dialect.directive('ShuffleType', inferShuffleType);
  dialect.op('llvm.extractvalue', { verify: verifyExtract });
  dialect.op('llvm.insertvalue', { verify: verifyInsert });
  dialect.op('llvm.shufflevector', { verify: verifyShuffle });
}

/** For the releases in which these ops have no declarative format. */
export function registerMemberAccessSyntax(dialect: DialectBuilder): void {
  dialect.op('llvm.extractvalue', { parse: (parser) => parser.addResults([parseMemberAccess(parser).member]) });
  dialect.op('llvm.insertvalue', {
    parse(parser) {
      const value = parser.operand();
      parser.expect(',');
      const { container, member } = parseMemberAccess(parser);
      parser.addOperand(value, member);
      parser.addResults([container]);
    },
  });
}

/** `%container[0, 1] {attributes} : type` */
function parseMemberAccess(parser: OpParser): { container: Type; member: Type } {
  const use = parser.operand();
  const at = parser.start;
  const position = parser.attribute();
  parser.addAttribute('position', position);
  parser.optionalAttributes();
  const container = parser.colonType();
  parser.addOperand(use, container);
  return { container, member: memberType(container, position, (message) => parser.failCustom(message, { at })) };
}

/** The type at `position` in a struct or array; unknown where the way leads through a type that we cannot see into. */
function memberType(container: Type, position: Attribute | undefined, fail: (message: string) => never): Type {
  if (isIncompatible(container)) fail(`expected LLVM IR Dialect type, got ${quoteType(container)}`);
  let type = container;
  for (const index of integersOf(position) ?? notUnderstood()) {
    if (isOpaque(type)) return UNKNOWN;
    const array = arrayBody(type);
    if (!array && !isStruct(type)) fail(`expected LLVM IR structure/array type, got: ${quoteType(type)}`);
    const member = array && index >= 0 && index < array.numElements ? array.elementType : structBody(type)?.[index];
    type = member ?? fail(`position out of bounds: ${index}`);
  }
  return type;
}

function verifiedMemberType(verifier: Verifier, container: Type): Type {
  return memberType(container, verifier.op.attribute('position'), (message) => verifier.fail(message));
}

function verifyExtract(verifier: Verifier): void {
  const container = verifier.op.operand('container').type;
  const member = verifiedMemberType(verifier, container);
  const { type } = verifier.op.results[0];
  if (!differ(type, member)) return;
  verifier.fail(
    `Type mismatch: extracting from ${quoteType(container)} should produce ${quoteType(member)} ` +
      `but this op returns ${quoteType(type)}`,
    { code: 'type-constraint' },
  );
}

function verifyInsert(verifier: Verifier): void {
  const container = verifier.op.operand('container').type;
  const { type } = verifier.op.operand('value');
  if (!differ(type, verifiedMemberType(verifier, container))) return;
  verifier.fail(`Type mismatch: cannot insert ${quoteType(type)} into ${quoteType(container)}`, {
    code: 'type-constraint',
  });
}

function inferShuffleType(parser: OpParser, source: Slot, result: Slot, mask: Slot): void {
  const [type] = source.types;
  if (isIncompatible(type)) parser.failCustom('expected an LLVM compatible vector type', { code: 'type-constraint' });
  const length = integersOf(mask.attribute)?.length;
  result.types = [type.kind === 'vector' && length ? vectorType([length], type.element, type.scalable) : UNKNOWN];
}

function verifyShuffle(verifier: Verifier): void {
  const { op } = verifier;
  const { type } = op.operand('v1');
  if (type.kind === 'vector' && type.scalable?.includes(true) && integersOf(op.attribute('mask'))?.some(Boolean)) {
    verifier.fail('expected a splat operation for scalable vectors', { hint: 'Every entry of the mask must be 0.' });
  }
}
