/** What the parsers and verifiers of several FIR ops share. */
import { heldType } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier, Verify } from '../../semantics/verifier';
import { failAttributeKind } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import {
  elementOf,
  fortranElementType,
  hasDynamicLength,
  isBox,
  isRecord,
  isReference,
  isSequence,
  lengthParameterCount,
  understood,
} from './type-queries';

/** A verifier that runs only where no operand or result is of an opaque type. */
export const typed =
  (verify: (verifier: Verifier, op: Operation) => void): Verify =>
  (verifier) => {
    const { op } = verifier;
    for (const { type } of op.operands) understood(type);
    for (const { type } of op.results) understood(type);
    verify(verifier, op);
  };

export const typeNamed = (op: Operation, attribute: string): Type =>
  understood(heldType(op.attribute(attribute)) ?? notUnderstood());

/** An `expected` type that does not exist fails too. */
export function expectType(verifier: Verifier, found: Type, expected: Type | undefined, message: string): void {
  if (expected && !differ(found, expected)) return;
  verifier.fail(message, { hint: expected && `Expected ${quoteType(expected)}, but found ${quoteType(found)}.` });
}

/** The op called `name` that defines an operand; undefined where another does, or none. */
export function definedBy(verifier: Verifier, use: Use | undefined, name: string): Operation | undefined {
  const op = use && verifier.definingOp(use);
  return op?.name === name ? op : undefined;
}

/** The op has one `typeparams` operand for each length that `type` leaves open. A box holds its own. */
export function verifyLengths(verifier: Verifier, type: Type, boxMayHaveThem = false): void {
  const count = verifier.op.operandGroup('typeparams').length;
  let core = type;
  while (isReference(core) || isSequence(core)) core = elementOf(core) ?? notUnderstood();
  if (isBox(core) && boxMayHaveThem && count > 0) core = fortranElementType(core);
  const expected = isRecord(core) ? lengthParameterCount(core) : Number(hasDynamicLength(core));
  if (count === expected) return;
  verifier.fail('invalid type parameters', { hint: `The type takes ${expected}, and the op has ${count}.` });
}

export function parseAttributeOfKind<Kind extends Attribute['kind']>(
  parser: OpParser,
  kind: Kind,
): Extract<Attribute, { kind: Kind }> {
  const at = parser.start;
  const attribute = parser.attribute();
  return attribute.kind === kind ? (attribute as Extract<Attribute, { kind: Kind }>) : failAttributeKind(parser, at);
}

/** Adds the operands of an optional `(%a, %b : types)`, and gives their number. */
export function parseLengthOperands(parser: OpParser): number {
  if (!parser.accept('(')) return 0;
  const uses = parser.operandList();
  parser.expect(':');
  const types = parser.typeList();
  parser.expect(')');
  parser.addOperands(uses, types, parser.nameStart);
  return uses.length;
}
