/** `affine.for` and `affine.if`. */
import type { AffineMap } from '../../ir/affine';
import { affineSymbol } from '../../ir/affine-expressions';
import { affineMap, constantMap } from '../../ir/affine-maps';
import { type Attribute, integerAttribute } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import { INDEX } from '../../ir/types';
import type { Argument, OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseAttributeOfKind } from '../common/kinds';
import { parseInputsOf } from './inputs';

export function registerControlFlow(dialect: DialectBuilder): void {
  dialect.op('affine.for', { parse: parseFor });
  dialect.op('affine.if', { parse: parseIf });
}

function parseFor(parser: OpParser): void {
  const { operands } = parser.draft;
  const inductionVariable = parser.argument();
  inductionVariable.type = INDEX;
  parser.expect('=');
  parser.addAttribute('lowerBoundMap', parseBound(parser, 'lower'));
  const lowerCount = operands.length;
  parser.expectKeyword('to', ' between bounds');
  parser.addAttribute('upperBoundMap', parseBound(parser, 'upper'));
  const upperCount = operands.length - lowerCount;
  parser.addAttribute('step', parseStep(parser));
  const carried = parser.acceptKeyword('iter_args') ? parseCarriedValues(parser) : [];
  parser.setOperandSegments([lowerCount, upperCount, carried.length]);
  parser.ensureTerminator(parser.region([inductionVariable, ...carried]), 'affine.yield');
  parser.optionalAttributes();
}

/** A bound is an SSA value, an integer, or a map with its inputs. */
function parseBound(parser: OpParser, side: 'lower' | 'upper'): AffineMap {
  const combiner = side === 'lower' ? 'max' : 'min';
  const isCombined = parser.acceptKeyword(combiner);
  const operands = parser.operandList();
  if (operands.length > 1) parser.failCustom('expected only one loop bound operand', { at: parser.nameStart });
  if (operands.length === 1) {
    parser.addOperand(operands[0], INDEX);
    return affineMap(0, 1, [affineSymbol(0)]);
  }
  const at = parser.start;
  const bound = parser.attribute(INDEX);
  if (bound.kind === 'integer-attr') return constantMap(Number(bound.value));
  if (bound.kind === 'opaque-attr') notUnderstood();
  if (bound.kind !== 'affine-map') {
    parser.failCustom('expected valid affine map representation for loop bounds', { at: parser.nameStart });
  }
  parseInputsOf(parser, bound);
  if (bound.results.length > 1 && !isCombined) {
    parser.failCustom(`${side} loop bound affine map with multiple results requires '${combiner}' prefix`, { at });
  }
  return bound;
}

function parseStep(parser: OpParser): Attribute {
  if (!parser.acceptKeyword('step')) return integerAttribute(1, INDEX);
  const at = parser.start;
  const step = parseAttributeOfKind(parser, 'integer-attr', INDEX);
  if (step.value < 0n) parser.failCustom('expected step to be representable as a positive signed integer', { at });
  return step;
}

/** Reads `(%argument = %initial, ...) -> types`. */
function parseCarriedValues(parser: OpParser): Argument[] {
  const assignments = parser.optionalAssignments() ?? parser.failCustom("expected '('");
  if (!parser.is('->')) parser.expect('->');
  const types = parser.optionalArrowTypes();
  if (types.length !== assignments.length) {
    parser.failCustom('mismatch between the number of loop-carried values and results', { at: parser.nameStart });
  }
  parser.addResults(types);
  return assignments.map(({ argument, operand }, index) => {
    argument.type = types[index];
    parser.addOperand(operand, types[index]);
    return argument;
  });
}

function parseIf(parser: OpParser): void {
  const condition = parseAttributeOfKind(parser, 'integer-set');
  parser.addAttribute('condition', condition);
  parseInputsOf(parser, condition);
  parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region(), 'affine.yield');
  if (parser.acceptKeyword('else')) parser.ensureTerminator(parser.region(), 'affine.yield');
  else parser.draft.regions.push(parser.absentRegion());
  parser.optionalAttributes();
}
