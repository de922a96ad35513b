/** Loads, stores and calls from when a pointer named its element, so that they did not have to. */
import { UNIT } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import { type Type, UNKNOWN } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseAttributeOfKind, parseKnownType } from '../common/kinds';
import { isPointer, isVoid, pointeeOf } from './type-queries';

export function registerTypedPointers(dialect: DialectBuilder): void {
  dialect.op('llvm.call', { parse: parseCall });
  dialect.releases(0, 16).op('llvm.load', { parse: parseLoad });
  dialect.releases(0, 16).op('llvm.store', { parse: parseStore });
  dialect.directive('LoadType', (parser, address, result) => {
    const types = parseLoadTypes(parser);
    [address.types, result.types] = [[types.address], [types.value]];
  });
  dialect.directive('StoreType', (parser, value, address) => {
    const types = parseStoreTypes(parser);
    [address.types, value.types] = [[types.address], [types.value]];
  });
}

interface AccessTypes {
  readonly address: Type;
  readonly value: Type;
}

function parseLoad(parser: OpParser): void {
  if (parser.acceptKeyword('volatile')) parser.addAttribute('volatile_', UNIT);
  const address = parser.operand();
  parser.optionalAttributes();
  parser.expect(':');
  const types = parseLoadTypes(parser);
  parser.addOperand(address, types.address);
  parser.addResults([types.value]);
}

function parseStore(parser: OpParser): void {
  if (parser.acceptKeyword('volatile')) parser.addAttribute('volatile_', UNIT);
  const value = parser.operand();
  parser.expect(',');
  const address = parser.operand();
  parser.optionalAttributes();
  parser.expect(':');
  const types = parseStoreTypes(parser);
  parser.addOperand(value, types.value);
  parser.addOperand(address, types.address);
}

/** `!llvm.ptr<f32>` or `!llvm.ptr -> f32`. */
function parseLoadTypes(parser: OpParser): AccessTypes {
  const at = parser.start;
  const address = parser.type();
  return { address, value: parser.accept('->') ? parser.type() : expectPointee(parser, address, at) };
}

/** `!llvm.ptr<f32>` or `f32, !llvm.ptr`. */
function parseStoreTypes(parser: OpParser): AccessTypes {
  const at = parser.start;
  const first = parser.type();
  if (parser.accept(',')) return { value: first, address: parser.type() };
  return { address: first, value: expectPointee(parser, first, at) };
}

function expectPointee(parser: OpParser, pointer: Type, at: number): Type {
  if (pointer.kind === 'unknown' || pointer.kind === 'opaque-type') return UNKNOWN;
  if (!isPointer(pointer)) parser.failCustom('expected LLVM pointer type', { at, code: 'type-constraint' });
  return pointeeOf(pointer) ?? notUnderstood();
}

/** `@callee(%a) {attributes} : (types) -> type`, or with `%pointer`, whose type is written only where it is opaque. */
function parseCall(parser: OpParser): void {
  const pointer = parser.optionalOperand();
  if (!pointer) parser.addAttribute('callee', parseAttributeOfKind(parser, 'symbol-ref'));
  const operands = parser.operandList('(');
  parser.optionalAttributes();
  parser.expect(':');
  const at = parser.start;
  const first = parseKnownType(parser);
  const type = pointer && parser.accept(',') ? parseKnownType(parser) : first;
  if (type.kind !== 'function') parser.failCustom('expected function type', { at });
  if (type.results.length > 1) parser.failCustom('expected function with 0 or 1 result', { at });
  if (pointer) parser.addOperand(pointer, type === first ? UNKNOWN : first);
  parser.addOperands(operands, type.inputs, parser.nameStart);
  parser.addResults(type.results.some(isVoid) ? notUnderstood() : type.results);
}
