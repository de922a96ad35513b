/** FIR's loops, `fir.if`, and the `fir.result` that ends them. */
import { elementsOf, integersOf } from '../../ir/attribute-queries';
import { type Attribute, arrayAttribute, denseArrayAttribute, UNIT } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import { differ, listsDiffer, typesOf } from '../../ir/type-queries';
import { I1, I32, INDEX, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import { parseQualifiedAttribute } from '../../syntax/format/stripped';
import type { Argument, OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { entryArguments } from '../common/region-flow';
import { addCarriedValues, type CarriedValues, parseCarriedValues } from '../scf/carried-values';
import { expectType, parseAttributeOfKind } from './rules';

const MISCOUNTED = 'mismatch in number of loop-carried values and defined values';
const ARITY = 'parent of result must have same arity';
const MISMATCH = { code: 'signature-mismatch' } as const;
const notAnIndex = (which: string): string =>
  `expected body ${which} argument to be an index argument for the induction variable`;

export function registerLoops(dialect: DialectBuilder): void {
  dialect.op('fir.do_loop', { parse: parseDoLoop, verify: verifyDoLoop });
  dialect.op('fir.iterate_while', { parse: parseIterateWhile, verify: verifyIterateWhile });
  dialect.op('fir.do_concurrent', { verify: verifyConcurrentWrapper, checksTerminators: true });
  dialect.op('fir.do_concurrent.loop', { parse: parseConcurrentLoop, verify: verifyConcurrentLoop });
  dialect.op('fir.if', { parse: parseIf, verify: verifyIf });
  dialect.op('fir.result', { verify: verifyResult });
}

/** Reads `%i = %lower to %upper step %step`, and gives `%i`. */
function parseBounds(parser: OpParser): Argument {
  const variable = parser.argument();
  variable.type = INDEX;
  parser.expect('=');
  parser.addOperand(parser.operand(), INDEX);
  for (const keyword of ['to', 'step']) {
    parser.expectKeyword(keyword);
    parser.addOperand(parser.operand(), INDEX);
  }
  return variable;
}

/** What follows `iter_args`. */
function parseIteration(parser: OpParser): [CarriedValues, Type[]] {
  const carried = parseCarriedValues(parser);
  if (!parser.is('->')) parser.failExpected("expected '->'");
  return [carried, parser.optionalArrowTypes()];
}

/** With `hasFinalValue`, the first result is the last value of `variable`, and is not carried. */
function parseBody(
  parser: OpParser,
  variable: Argument,
  carried: CarriedValues,
  results: readonly Type[],
  hasFinalValue: boolean,
): void {
  parser.addResults(results);
  parser.optionalAttributesWithKeyword();
  const types = hasFinalValue ? results.slice(1) : results;
  if (types.length !== carried.length) parser.failCustom(MISCOUNTED, { at: parser.nameStart });
  if (hasFinalValue) {
    parser.addAttribute('finalValue', UNIT);
    variable.type = results[0];
  }
  const body = parser.region([variable, ...addCarriedValues(parser, carried, types, parser.nameStart)]);
  parser.ensureTerminator(body, 'fir.result');
}

/** `bounds unordered reduce(#kind -> %variable : type) iter_args(%a = %initial) -> (types) { ... }` */
function parseDoLoop(parser: OpParser): void {
  const variable = parseBounds(parser);
  if (parser.acceptKeyword('unordered')) parser.addAttribute('unordered', UNIT);
  let kinds: Attribute[] = [];
  if (parser.acceptKeyword('reduce')) {
    kinds = parser.delimited('(', () => {
      const kind = parseQualifiedAttribute(parser, 'fir.reduce_attr');
      parser.expect('->');
      parser.addOperand(parser.operand(), parser.colonType());
      return kind;
    });
    parser.addAttribute('reduceAttrs', arrayAttribute(kinds));
  }
  let [carried, results]: [CarriedValues, Type[]] = [[], []];
  if (parser.acceptKeyword('iter_args')) [carried, results] = parseIteration(parser);
  else if (parser.accept('->')) {
    parser.expectKeyword('index');
    results = [INDEX];
  }
  parser.setOperandSegments([1, 1, 1, kinds.length, carried.length]);
  parseBody(parser, variable, carried, results, results.length === carried.length + 1);
}

/** `(bounds) and (%ok = %initial) iter_args(%a = %initial) -> (types) { ... }` */
function parseIterateWhile(parser: OpParser): void {
  parser.expect('(');
  const variable = parseBounds(parser);
  parser.expect(')');
  parser.expectKeyword('and');
  parser.expect('(');
  const argument = parser.argument();
  parser.expect('=');
  const flag = { argument, operand: parser.operand() };
  parser.expect(')');
  let [carried, types]: [CarriedValues, Type[]] = [[], []];
  if (parser.acceptKeyword('iter_args')) [carried, types] = parseIteration(parser);
  else if (parser.accept('->')) {
    const at = parser.start;
    types = parser.delimited('(', () => parser.type());
    if (listsDiffer(types, [INDEX, I1])) parser.failCustom("expected '(index, i1)'", { at });
  }
  const hasFinalValue = types.length === carried.length + 2;
  parseBody(parser, variable, [flag, ...carried], hasFinalValue ? types : [I1, ...types], hasFinalValue);
  flag.operand.type = I1;
}

function verifyCarried(verifier: Verifier, initial: readonly Use[]): void {
  const { op } = verifier;
  const types = typesOf(op.results).slice(op.attribute('finalValue') ? 1 : 0);
  const carried = entryArguments(op.regions[0]).slice(1);
  if (initial.length !== types.length) verifier.fail(MISCOUNTED, MISMATCH);
  if (carried.length !== types.length)
    verifier.fail('mismatch in number of basic block args and defined values', MISMATCH);
  for (const [index, type] of types.entries()) {
    expectType(verifier, initial[index].type, type, `types mismatch between ${index}th iter operand and defined value`);
    expectType(
      verifier,
      carried[index].type,
      type,
      `types mismatch between ${index}th iter region arg and defined value`,
    );
  }
  verifyImplicitResults(verifier);
}

function verifyArgument(verifier: Verifier, index: number, type: Type, message: string): void {
  expectType(verifier, (entryArguments(verifier.op.regions[0])[index] ?? verifier.fail(message)).type, type, message);
}

function verifyReductionCount(verifier: Verifier, group: string, attribute: string): void {
  const { op } = verifier;
  if (op.operandGroup(group).length === (elementsOf(op.attribute(attribute))?.length ?? 0)) return;
  verifier.fail('mismatch in number of reduction variables and reduction attributes');
}

function verifyDoLoop(verifier: Verifier): void {
  const { op } = verifier;
  verifyArgument(verifier, 0, INDEX, notAnIndex('first'));
  if (op.results.length === 0) return;
  if (op.attribute('finalValue') && op.attribute('unordered')) verifier.fail('unordered loop has no final value');
  verifyCarried(verifier, op.operandGroup('initArgs'));
  verifyReductionCount(verifier, 'reduceOperands', 'reduceAttrs');
}

function verifyIterateWhile(verifier: Verifier): void {
  const { op } = verifier;
  verifyArgument(verifier, 1, I1, notAnIndex('second'));
  verifyArgument(verifier, 0, INDEX, notAnIndex('first'));
  for (const [index, type] of (op.attribute('finalValue') ? [INDEX, I1] : [I1]).entries()) {
    const message = `result #${index} expected to be ${type === I1 ? 'i1' : 'index'}`;
    expectType(verifier, (op.results[index] ?? verifier.fail(message)).type, type, message);
  }
  verifyCarried(verifier, op.operands.slice(3));
}

/** `(%i) = (%lower) to (%upper) step (%step) local(...) reduce(...) { ... }` */
function parseConcurrentLoop(parser: OpParser): void {
  const variables = parser.argumentList('(');
  const count = variables.length;
  for (const variable of variables) variable.type = INDEX;
  parser.expect('=');
  for (const keyword of ['', 'to', 'step']) {
    if (keyword) parser.expectKeyword(keyword);
    parser.addOperandsOfType(parser.operandList('(', count), INDEX);
  }
  const [locals, reductions] = [parseSpecifiers(parser, 'local'), parseSpecifiers(parser, 'reduce')];
  parser.setOperandSegments([count, count, count, locals.length, reductions.length]);
  parser.region([...variables, ...locals, ...reductions]);
  parser.optionalAttributes();
}

/** `keyword(byref @recipe #kind %variable -> %argument, ... : types)`. Only a reduction has `byref` and a kind. */
function parseSpecifiers(parser: OpParser, keyword: 'local' | 'reduce'): Argument[] {
  if (!parser.acceptKeyword(keyword)) return [];
  const reduces = keyword === 'reduce';
  parser.expect('(');
  const entries = parser.commaSeparated(() => {
    const isByReference = reduces && parser.acceptKeyword('byref');
    const recipe = parseAttributeOfKind(parser, 'symbol-ref');
    const kind = reduces ? parseQualifiedAttribute(parser, 'fir.reduce_attr') : UNIT;
    const operand = parser.operand();
    parser.expect('->');
    return { isByReference, recipe, kind, operand, argument: parser.argument() };
  });
  parser.expect(':');
  const types = parser.typeList();
  if (types.length !== entries.length)
    parser.failCustom(`mismatch in number of ${keyword} arg and types`, { at: parser.nameStart });
  parser.expect(')');
  parser.addAttribute(`${keyword}_syms`, arrayAttribute(entries.map(({ recipe }) => recipe)));
  if (reduces) {
    parser.addAttribute(
      'reduce_byref',
      denseArrayAttribute(
        I1,
        entries.map(({ isByReference }) => Number(isByReference)),
      ),
    );
    parser.addAttribute('reduce_attrs', arrayAttribute(entries.map(({ kind }) => kind)));
  }
  return addCarriedValues(parser, entries, types, parser.nameStart);
}

function verifyConcurrentWrapper(verifier: Verifier): void {
  const last = verifier.lastOp(verifier.op.regions[0].entryBlock ?? notUnderstood());
  if (last?.name === 'fir.do_concurrent.loop') return;
  verifier.fail(last ? "must be terminated by 'fir.do_concurrent.loop'" : 'body cannot be empty', {
    code: 'missing-terminator',
  });
}

function verifyConcurrentLoop(verifier: Verifier): void {
  const { op } = verifier;
  const [lower, upper, steps, locals, reductions] = integersOf(op.attribute('operandSegmentSizes')) ?? notUnderstood();
  if (lower === 0) verifier.fail('needs at least one tuple element for lowerBound, upperBound and step');
  if (lower !== upper || upper !== steps)
    verifier.fail('different number of tuple elements for lowerBound, upperBound or step');
  const values = entryArguments(op.regions[0]);
  if (values.length - locals - reductions !== steps) {
    verifier.fail(
      `expects the same number of induction variables: ${values.length} as bound and step values: ${steps}`,
    );
  }
  if (values.slice(0, steps).some(({ type }) => differ(type, INDEX))) {
    verifier.fail('expects arguments for the induction variable to be of index type');
  }
  verifyReductionCount(verifier, 'reduce_vars', 'reduce_attrs');
}

/** `%condition weights([1, 2]) -> (types) { ... } else { ... }` */
function parseIf(parser: OpParser): void {
  parser.addOperand(parser.operand(), I1);
  if (parser.acceptKeyword('weights')) {
    parser.expect('(');
    parser.addAttribute(
      'region_weights',
      denseArrayAttribute(
        I32,
        parser.delimited('[', () => parser.integer(32)),
      ),
    );
    parser.expect(')');
  }
  parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region(), 'fir.result');
  if (parser.acceptKeyword('else')) parser.ensureTerminator(parser.region(), 'fir.result');
  else parser.draft.regions.push(parser.absentRegion());
  parser.optionalAttributes();
}

function verifyIf(verifier: Verifier): void {
  const { op } = verifier;
  const weights = integersOf(op.attribute('region_weights'));
  if (weights?.length && weights.length !== 2) {
    verifier.failPlain(`expects number of region weights to match number of regions: ${weights.length} vs 2`);
  }
  if (weights?.length && weights.every((weight) => weight === 0))
    verifier.failPlain('branch weights cannot all be zero');
  if (op.results.length > 0 && op.regions[1].blockCount === 0 && op.regions.every(({ isClosed }) => isClosed)) {
    verifier.fail('must have an else block if defining values');
  }
  verifyImplicitResults(verifier);
}

/** A `fir.result` that the text leaves out gives no values. */
function verifyImplicitResults(verifier: Verifier): void {
  const { op } = verifier;
  for (const { entryBlock, isClosed } of op.results.length > 0 ? op.regions : []) {
    const exit = entryBlock && isClosed ? verifier.lastOp(entryBlock) : undefined;
    if (exit?.name === 'fir.result' && exit.length === 0) verifier.failPlain(`'fir.result' op ${ARITY}`, MISMATCH);
  }
}

function verifyResult(verifier: Verifier): void {
  const { operands } = verifier.op;
  const { results } = verifier.parent();
  if (operands.length !== results.length) {
    verifier.fail(ARITY, {
      ...MISMATCH,
      hint: `It gives ${operands.length} values, and its parent has ${results.length}.`,
    });
  }
  for (const [index, { type }] of operands.entries()) {
    expectType(verifier, type, results[index].type, 'types mismatch between result op and its parent');
  }
}
