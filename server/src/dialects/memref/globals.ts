/** Global buffers and references to them. */

import { heldType, symbolPathOf } from '../../ir/attribute-queries';
import { type Attribute, typeAttribute, UNIT } from '../../ir/attributes';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, hasStaticShape } from '../../ir/type-queries';
import { type Type, tensorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { declarationNote } from '../common/function-queries';
import { parseKnownType } from '../common/kinds';
import { rankedTypeOf } from '../common/shaped';
import { rankedMemRefOf } from './type-queries';

export function registerGlobals(dialect: DialectBuilder): void {
  dialect.directive('GlobalMemrefOpTypeAndInitialValue', parseTypeAndInitialValue);
  dialect.op('memref.global', { verify: verifyGlobal });
  dialect.releases(14, 21).op('memref.global', { verify: verifyGlobalAndAlignment });
  dialect.op('memref.get_global', { verify: verifyGetGlobal });
}

function parseTypeAndInitialValue(parser: OpParser, typeSlot: Slot, valueSlot: Slot): void {
  const type = parseKnownType(parser);
  if (type.kind !== 'memref' || !hasStaticShape(type)) {
    parser.failCustom(`type should be static shaped memref, but got ${quoteType(type)}`, { at: parser.nameStart });
  }
  typeSlot.attribute = typeAttribute(type);
  if (parser.accept('=')) valueSlot.attribute = parseInitialValue(parser, tensorType(type.shape, type.element));
}

function parseInitialValue(parser: OpParser, type: Type): Attribute {
  if (parser.acceptKeyword('uninitialized')) return UNIT;
  const value = parser.attribute(type);
  if (value.kind === 'elements' || value.kind === 'opaque-attr') return value;
  return parser.failCustom('initial value should be a unit or elements attribute', {
    at: parser.nameStart,
    hint: 'Write dense<...> or uninitialized.',
  });
}

/** Later the table demands this. */
function verifyGlobalAndAlignment(verifier: Verifier): void {
  verifyGlobal(verifier);
  const alignment = verifier.op.attribute('alignment');
  if (alignment?.kind !== 'integer-attr') return;
  const value = BigInt.asUintN(64, alignment.value);
  if (value === 0n || (value & (value - 1n)) !== 0n) {
    verifier.failPlain(`alignment attribute value ${value} is not a power of 2`, { code: 'invalid-attribute' });
  }
}

function verifyGlobal(verifier: Verifier): void {
  const type = rankedMemRefOf({ type: heldType(verifier.op.attribute('type')) ?? notUnderstood() });
  if (!hasStaticShape(type)) verifier.fail(`type should be static shaped memref, but got ${quoteType(type)}`);
  const value = verifier.op.attribute('initial_value');
  if (!value || value === UNIT || value.kind === 'opaque-attr') return;
  if (value.kind !== 'elements') {
    verifier.fail(`initial value should be a unit or elements attribute, but got ${printAttribute(value)}`);
  }
  const { element, shape } = rankedTypeOf(value);
  if (differ(element, type.element)) {
    verifier.fail(
      `initial value element expected to be of type ${quoteType(type.element)}, but was of type ${quoteType(element)}`,
    );
  }
  if (String(shape) !== String(type.shape)) {
    verifier.fail(`initial value shape expected to be ${type.shape.join(', ')} but was ${shape.join(', ')}`);
  }
}

function verifyGetGlobal(verifier: Verifier): void {
  const path = symbolPathOf(verifier.op.attribute('name')) ?? notUnderstood();
  const global = verifier.lookUpSymbol(path);
  if (global?.name !== 'memref.global') {
    verifier.fail(`'${path[0]}' does not reference a valid global memref`, {
      code: 'undefined-symbol',
      hint: global && `@${path[0]} is a '${global.name}', not a 'memref.global'.`,
      notes: global && [declarationNote(global)],
    });
  }
  const declared = heldType(global.attribute('type')) ?? notUnderstood();
  const { type } = verifier.op.results[0];
  if (!differ(type, declared)) return;
  verifier.fail(
    `result type ${quoteType(type)} does not match type ${quoteType(declared)} of the global memref @${path[0]}`,
    { code: 'signature-mismatch', notes: [declarationNote(global)] },
  );
}
