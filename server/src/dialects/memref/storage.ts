/** Where buffers live: globals and stack scopes. */
import { type Attribute, typeAttribute, UNIT } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { hasStaticShape } from '../../ir/type-queries';
import { type Type, tensorType } from '../../ir/types';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseKnownType } from '../common/kinds';

export function registerStorage(dialect: DialectBuilder): void {
  dialect.directive('GlobalMemrefOpTypeAndInitialValue', parseTypeAndInitialValue);
  dialect.op('memref.alloca_scope', { parse: parseAllocaScope });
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

function parseAllocaScope(parser: OpParser): void {
  parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region(), 'memref.alloca_scope.return');
  parser.optionalAttributes();
}
