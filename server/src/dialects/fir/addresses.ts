/** The ops that compute the address of a part of an aggregate, and those that name a field. */
import { stringOf } from '../../ir/attribute-queries';
import { denseArrayAttribute, stringAttribute, typeAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import { DYNAMIC, dialectType, I32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { failTypeKind } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import { nearest } from '../../text/nearest';
import type { DialectBuilder } from '../builder';
import { expectType, parseLengthOperands, typed, typeNamed } from './rules';
import {
  fieldType,
  fortranElementType,
  hasDynamicSize,
  hasMembers,
  isCharacter,
  isFir,
  isFirComplex,
  isRecord,
  kindOf,
  lengthOf,
  pointee,
  pointeeOrBoxed,
  recordBody,
  sequenceShape,
  understood,
  unwrapReference,
  unwrapSequence,
} from './type-queries';
import { characterType } from './types';

/** In `field_indices`, the place of an operand. */
const OPERAND_INDEX = -(2 ** 31);

export function registerAddresses(dialect: DialectBuilder): void {
  dialect.op('fir.coordinate_of', { parse: parseCoordinate, verify: typed(verifyCoordinate) });
  dialect.op('fir.field_index', { parse: (parser) => parseMemberIndex(parser, 'fir.field') });
  dialect.op('fir.len_param_index', { parse: (parser) => parseMemberIndex(parser, 'fir.len') });
}

/** `name, record-type(%lengths : types)` */
function parseMemberIndex(parser: OpParser, result: string): void {
  parser.addAttribute('field_id', stringAttribute(parser.keyword()));
  parser.expect(',');
  const at = parser.start;
  const type = parser.type();
  if (!isRecord(type) && !isOpaque(type)) failTypeKind(parser, at, 'fir.type', type);
  parser.addAttribute('on_type', typeAttribute(type));
  parseLengthOperands(parser);
  parser.addResults([dialectType(result)]);
}

/** `%base, %index, field : (types) -> type` */
function parseCoordinate(parser: OpParser): void {
  const uses = [parser.operand()];
  parser.expect(',');
  const steps = parser.commaSeparated(() => parser.optionalKeyword() ?? parser.operand());
  for (const step of steps) if (typeof step !== 'string') uses.push(step);
  const at = parser.start;
  parser.optionalAttributes();
  parser.expect(':');
  const typeStart = parser.start;
  const type = parser.type();
  if (type.kind !== 'function') failTypeKind(parser, typeStart, 'builtin.function', type);
  parser.addOperands(uses, type.inputs, at);
  parser.addResults(type.results);
  parser.addAttribute('baseType', typeAttribute(type.inputs[0]));
  if (uses.length > steps.length) return;
  let current: Type | undefined = type.inputs[0];
  const indices = steps.map((step) => {
    if (typeof step !== 'string') return OPERAND_INDEX;
    const record: Type | undefined = current && fortranElementType(current);
    current = undefined;
    if (!record || isOpaque(record)) return 0;
    if (!isRecord(record)) parser.failCustom('base must be a derived type when field name appears', { at });
    if (!hasMembers(record)) return 0;
    const { fields } = recordBody(record);
    const index = fields.findIndex(({ name }) => name === step);
    if (index < 0) {
      const meant = nearest(
        step,
        fields.map(({ name }) => name),
      );
      const hint = meant && `Did you mean '${meant}'?`;
      parser.failCustom(`field '${step}' is not a component or subcomponent of the base type`, { at, hint });
    }
    current = fields[index].type;
    return index;
  });
  parser.addAttribute('field_indices', denseArrayAttribute(I32, indices));
}

function verifyIndexable(verifier: Verifier, type: Type): void {
  const shape = sequenceShape(type);
  if (shape?.length === 0) verifier.fail('cannot find coordinate in unknown shape');
  if (shape && shape.length > 1 && (shape.slice(0, -1).includes(DYNAMIC) || hasDynamicSize(unwrapSequence(type)))) {
    verifier.fail('cannot find coordinate with unknown extents');
  }
  const isString = isCharacter(type) && lengthOf(type) !== 1;
  if (shape || isString || type.kind === 'tuple' || isRecord(type) || isFirComplex(type)) return;
  verifier.fail('cannot apply to this element type', { hint: `${quoteType(type)} has no parts.` });
}

function verifyCoordinate(verifier: Verifier, op: Operation): void {
  const [base, ...indices] = op.operands;
  const referenced = pointee(base.type);
  if (referenced) verifyIndexable(verifier, referenced);
  let type = pointeeOrBoxed(base.type) ?? notUnderstood();
  /** How many more indices the current array takes. */
  let pending = 0;
  for (const [position, index] of indices.entries()) {
    const shape = sequenceShape(understood(type));
    if (pending === 0 && shape) pending = shape.length || verifier.fail('cannot apply to array of unknown rank');
    if (isFir(index.type, 'fir.len') || isFir(index.type, 'fir.field')) {
      const source = verifier.definingOp(index);
      if (source?.name === 'fir.len_param_index') {
        if (isFir(base.type, 'fir.box') && indices.length > 1) {
          const isLast = position === indices.length - 1;
          verifier.fail(
            isLast ? 'too many operands for len_param_index case' : 'len_param_index must be last argument',
          );
        }
        expectType(
          verifier,
          typeNamed(source, 'on_type'),
          type,
          'len_param_index type not compatible with reference type',
        );
        return;
      }
      if (source?.name === 'fir.field_index') {
        expectType(verifier, typeNamed(source, 'on_type'), type, 'field_index type not compatible with reference type');
        if (!isRecord(type)) verifier.fail('field_index not applied to !fir.type');
        type = fieldType(type, stringOf(source.attribute('field_id'))) ?? notUnderstood();
        continue;
      }
    }
    if (pending > 0) type = --pending === 0 ? unwrapSequence(type) : type;
    else if (type.kind === 'tuple' || isRecord(type)) return;
    else if (type.kind === 'complex') type = type.element;
    else if (isCharacter(type)) {
      if (lengthOf(type) === 1) verifier.fail('cannot apply to character singleton');
      type = characterType(kindOf(type) ?? 1, 1);
      expectType(verifier, unwrapReference(op.results[0].type), type, 'character type mismatch');
    } else verifier.fail('invalid parameters (too many)');
  }
}
