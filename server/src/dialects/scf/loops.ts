/** `scf.for` and `scf.while`. */
import { UNIT } from '../../ir/attributes';
import { INDEX, type Type } from '../../ir/types';
import { failTypeKind } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { addCarriedValues, type CarriedValues, parseCarriedValues } from './carried-values';

export function registerLoops(dialect: DialectBuilder): void {
  dialect.op('scf.for', { parse: parseFor });
  dialect.op('scf.while', { parse: parseWhile });
}

/** `%i = %lower to %upper step %step iter_args(%a = %initial) -> (types) : type { ... }` */
function parseFor(parser: OpParser): void {
  if (parser.draft.op.definition?.declares('unsignedCmp') && parser.acceptKeyword('unsigned')) {
    parser.addAttribute('unsignedCmp', UNIT);
  }
  const variable = parser.argument();
  parser.expect('=');
  const bounds = [parser.operand()];
  for (const keyword of ['to', 'step']) {
    parser.expectKeyword(keyword);
    bounds.push(parser.operand());
  }
  let carried: CarriedValues = [];
  let types: readonly Type[] = [];
  if (parser.acceptKeyword('iter_args')) {
    carried = parseCarriedValues(parser);
    if (!parser.is('->')) parser.failExpected("expected '->'");
    types = parser.optionalArrowTypes();
  }
  if (carried.length !== types.length) {
    parser.failCustom('mismatch in number of loop-carried values and defined values', {
      at: parser.nameStart,
      hint: `'iter_args' has ${carried.length}, and the type list has ${types.length}.`,
    });
  }
  variable.type = parser.accept(':') ? parser.type() : INDEX;
  parser.addOperandsOfType(bounds, variable.type);
  parser.addResults(types);
  const body = parser.region([variable, ...addCarriedValues(parser, carried, types, parser.nameStart)]);
  parser.ensureTerminator(body, 'scf.yield');
  parser.optionalAttributes();
}

/** `(%a = %initial) : (types) -> types { ... } do { ... }` */
function parseWhile(parser: OpParser): void {
  const carried = parser.optionalAssignments() ?? [];
  const at = parser.start;
  const type = parser.colonType();
  if (type.kind !== 'function') failTypeKind(parser, at, 'builtin.function', type);
  if (type.inputs.length !== carried.length) {
    parser.failCustom(
      `expected as many input types as operands (expected ${carried.length} got ${type.inputs.length})`,
      { at },
    );
  }
  parser.addResults(type.results);
  parser.region(addCarriedValues(parser, carried, type.inputs, at));
  parser.expectKeyword('do');
  parser.region();
  parser.optionalAttributesWithKeyword();
}
