/**
 * The syntax of clauses that several constructs share. A clause's value may be followed by the device type that it
 * applies to, as in `%n : i32 [#acc.device_type<nvidia>]`; with none it is the default, `none`.
 */
import { type Attribute, arrayAttribute, denseArrayAttribute, FALSE, TRUE, UNIT } from '../../ir/attributes';
import { I32 } from '../../ir/types';
import type { Slot } from '../../syntax/directive';
import { enumAttribute, parseQualifiedAttribute } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { DEFAULT_DEVICE_TYPE, unreadableList } from './device-types';

const DEVICE_TYPE = 'acc.device_type';

export function registerClauseSyntax(dialect: DialectBuilder): void {
  dialect.directive('DeviceTypeOperands', parseOperandPerDeviceType);
  dialect.directive('DeviceTypeOperandsWithKeywordOnly', parseOptionalOperandPerDeviceType);
  dialect.directive('DeviceTypeOperandsWithSegment', parseOperandGroups);
  dialect.directive('NumGangs', parseOperandGroups);
  dialect.directive('WaitClause', parseWaitClause);
  dialect.directive('OperandWithKeywordOnly', parseOptionalOperand);
  dialect.directive('OperandsWithKeywordOnly', parseOptionalOperands);
}

/** `%value : type`. */
export function parseTypedOperand(parser: OpParser, operands: Slot, types: Slot): void {
  operands.operands.push(parser.operand());
  types.types.push(parser.colonType());
}

/** The optional `[device type]` after a value. The op's constraints judge what kind of attribute it is. */
export function parseDeviceTypeSuffix(parser: OpParser, read = parseAnyAttribute): Attribute {
  if (!parser.accept('[')) return defaultDeviceType(parser);
  const deviceType = read(parser);
  parser.expect(']');
  return deviceType;
}

/** Consumes a clause's `(`. A clause with none is its keyword alone, for the default device type. */
export function openClause(parser: OpParser, keywordOnly: Slot): boolean {
  if (parser.accept('(')) return true;
  keywordOnly.attribute = arrayAttribute([defaultDeviceType(parser)]);
  return false;
}

/** The optional `[device type, ...]` that starts a clause: those for which it is its keyword alone. */
export function parseKeywordOnlyList(parser: OpParser): Attribute[] {
  if (!parser.accept('[')) return [];
  const deviceTypes = parser.commaSeparated(() => parser.attribute());
  parser.expect(']');
  return deviceTypes;
}

/**
 * The same list, in a clause that takes values too. Undefined where it is the whole clause, which is then closed and
 * stored in `keywordOnly`. MLIR cannot read that form, but prints it: see `verifyReadable`.
 */
export function parseKeywordOnlyPrefix(parser: OpParser, keywordOnly: Slot): Attribute[] | undefined {
  const deviceTypes = parseKeywordOnlyList(parser);
  if (deviceTypes.length === 0) return deviceTypes;
  if (parser.accept(')')) {
    keywordOnly.attribute = unreadableList(deviceTypes);
    return undefined;
  }
  parser.expect(',');
  return deviceTypes;
}

/** `%a : i32, %b : i32 [device type]`. */
function parseOperandPerDeviceType(parser: OpParser, operands: Slot, types: Slot, deviceTypes: Slot): void {
  deviceTypes.attribute = arrayAttribute(
    parser.commaSeparated(() => {
      parseTypedOperand(parser, operands, types);
      return parseDeviceTypeSuffix(parser, parseDeviceType);
    }),
  );
}

function parseOptionalOperandPerDeviceType(
  parser: OpParser,
  operands: Slot,
  types: Slot,
  deviceTypes: Slot,
  keywordOnly: Slot,
): void {
  if (!openClause(parser, keywordOnly)) return;
  // MLIR reads this list and drops it, so that it conflicts with nothing.
  if (!parseKeywordOnlyPrefix(parser, keywordOnly)) return;
  parseOperandPerDeviceType(parser, operands, types, deviceTypes);
  parser.expect(')');
}

/** `{%a : i32, %b : i32}, {%c : i32} [device type]`. */
function parseOperandGroups(parser: OpParser, operands: Slot, types: Slot, deviceTypes: Slot, segments: Slot): void {
  const sizes: number[] = [];
  deviceTypes.attribute = arrayAttribute(
    parser.commaSeparated(() => {
      parser.expect('{');
      sizes.push(parseGroupRest(parser, operands, types));
      return parseDeviceTypeSuffix(parser, parseDeviceType);
    }),
  );
  segments.attribute = denseArrayAttribute(I32, sizes);
}

/** `([device type], {devnum: %device : i32, %queue : i32} [device type])`, or nothing. */
function parseWaitClause(
  parser: OpParser,
  operands: Slot,
  types: Slot,
  deviceTypes: Slot,
  segments: Slot,
  hasDeviceNumber: Slot,
  keywordOnly: Slot,
): void {
  if (!openClause(parser, keywordOnly)) return;
  const prefix = parseKeywordOnlyPrefix(parser, keywordOnly);
  if (!prefix) return;
  keywordOnly.attribute = arrayAttribute(prefix);
  const sizes: number[] = [];
  const flags: Attribute[] = [];
  deviceTypes.attribute = arrayAttribute(
    parser.commaSeparated(() => {
      parser.expect('{');
      const isNumbered = parser.acceptKeyword('devnum');
      if (isNumbered) parser.expect(':');
      flags.push(isNumbered ? TRUE : FALSE);
      sizes.push(parseGroupRest(parser, operands, types));
      return parseDeviceTypeSuffix(parser);
    }),
  );
  parser.expect(')');
  segments.attribute = denseArrayAttribute(I32, sizes);
  hasDeviceNumber.attribute = arrayAttribute(flags);
}

/** `(%a : i32)`, or nothing. */
function parseOptionalOperand(parser: OpParser, operand: Slot, type: Slot, keywordOnly: Slot): void {
  if (!parser.accept('(')) {
    keywordOnly.attribute = UNIT;
    return;
  }
  parseTypedOperand(parser, operand, type);
  parser.expect(')');
}

/** `(%a, %b : i32, index)`, or nothing. */
function parseOptionalOperands(parser: OpParser, operands: Slot, types: Slot, keywordOnly: Slot): void {
  if (!parser.accept('(')) {
    keywordOnly.attribute = UNIT;
    return;
  }
  operands.operands = parser.commaSeparated(() => parser.operand());
  parser.expect(':');
  types.types = parser.typeList();
  parser.expect(')');
}

/** Reads a group's operands and its `}`, and gives their number. */
function parseGroupRest(parser: OpParser, operands: Slot, types: Slot): number {
  const { length } = parser.commaSeparated(() => parseTypedOperand(parser, operands, types));
  parser.expect('}');
  return length;
}

function parseDeviceType(parser: OpParser): Attribute {
  return parseQualifiedAttribute(parser, DEVICE_TYPE);
}

function parseAnyAttribute(parser: OpParser): Attribute {
  return parser.attribute();
}

function defaultDeviceType(parser: OpParser): Attribute {
  return enumAttribute(parser.language, DEVICE_TYPE, DEFAULT_DEVICE_TYPE);
}
