/** `affine.parallel`, which keeps all of its lower bounds in one map and all of its upper bounds in another. */
import type { AffineExpression, AffineMap } from '../../ir/affine';
import { affineBinary, affineDimension, affineSymbol, constantOf } from '../../ir/affine-expressions';
import { affineMap } from '../../ir/affine-maps';
import { type Attribute, arrayAttribute, elementsAttribute, integerAttribute } from '../../ir/attributes';
import { printAttribute } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { I32, I64, INDEX, NONE, tensorType } from '../../ir/types';
import type { Use } from '../../ir/value';
import { loadDialect } from '../../ods/load';
import type { EnumSpec } from '../../ods/schema';
import { parseAffineExpressionOfOperands, parseAffineMapOfOperands } from '../../syntax/builtin/affine';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseAttributeOfKind } from '../common/kinds';
import { LLVM_MAIN } from '../llvm-main/release';

export function registerParallel(dialect: DialectBuilder): void {
  dialect.op('affine.parallel', { parse: parseParallel });
}

export const reductionKinds = (release: number): EnumSpec['cases'] =>
  loadDialect('arith', Math.min(release, LLVM_MAIN - 1))?.enum('arith.AtomicRMWKind')?.cases ?? notUnderstood();

function parseParallel(parser: OpParser): void {
  const inductionVariables = parser.argumentList('(');
  for (const variable of inductionVariables) variable.type = INDEX;
  parser.expect('=');
  parseBounds(parser, 'lowerBounds', 'max');
  parser.expectKeyword('to');
  parseBounds(parser, 'upperBounds', 'min');
  const steps = parser.acceptKeyword('step') ? parseSteps(parser) : inductionVariables.map(() => 1);
  parser.addAttribute('steps', arrayAttribute(steps.map((step) => integerAttribute(step, I64))));
  parser.addAttribute('reductions', arrayAttribute(parser.acceptKeyword('reduce') ? parseReductions(parser) : []));
  parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region(inductionVariables), 'affine.yield');
  parser.optionalAttributes();
}

/** Reads `(bound, ...)`. `Groups` says how many of the map's results belong to each loop. */
function parseBounds(parser: OpParser, name: string, combiner: 'min' | 'max'): void {
  const results: AffineExpression[] = [];
  const dimensions: Use[] = [];
  const symbols: Use[] = [];
  const groups = parser.delimited('(', () => {
    const { map, operands } = parseBound(parser, combiner);
    for (const result of map.results) results.push(shifted(result, dimensions.length, symbols.length));
    for (const [index, use] of operands.entries()) (index < map.dimensions ? dimensions : symbols).push(use);
    return map.results.length;
  });
  parser.addOperandsOfType([...dimensions, ...symbols], INDEX);
  parser.addAttribute(`${name}Map`, affineMap(dimensions.length, symbols.length, results));
  const groupsType = tensorType([groups.length], I32);
  parser.addAttribute(`${name}Groups`, elementsAttribute('dense', groupsType, `[${groups.join(', ')}]`, groups));
}

function parseBound(parser: OpParser, combiner: string): { map: AffineMap; operands: Use[] } {
  if (parser.acceptKeyword(combiner)) return parseAffineMapOfOperands(parser, '(');
  const { expression, dimensions, symbols } = parseAffineExpressionOfOperands(parser);
  return { map: affineMap(dimensions.length, symbols.length, [expression]), operands: [...dimensions, ...symbols] };
}

/** Renumbers an expression's variables to follow those of the bounds before it. */
function shifted(expression: AffineExpression, dimensions: number, symbols: number): AffineExpression {
  if (expression.kind === 'dimension') return affineDimension(expression.position + dimensions);
  if (expression.kind === 'symbol') return affineSymbol(expression.position + symbols);
  if (expression.kind !== 'binary') return expression;
  const { operator, left, right } = expression;
  return affineBinary(operator, shifted(left, dimensions, symbols), shifted(right, dimensions, symbols));
}

function parseSteps(parser: OpParser): number[] {
  return parseAffineMapOfOperands(parser, '(').map.results.map(
    (step) => constantOf(step) ?? parser.failCustom('steps must be constant integers', { at: parser.nameStart }),
  );
}

function parseReductions(parser: OpParser): Attribute[] {
  const cases = reductionKinds(parser.language.release);
  parser.expect('(');
  const reductions = parser.commaSeparated(() => {
    const at = parser.start;
    const name = parseAttributeOfKind(parser, 'string', NONE);
    const reduction =
      cases.find(({ keyword }) => keyword === name.value) ??
      parser.failCustom(`invalid reduction value: ${printAttribute(name)}`, {
        at,
        hint: `The reductions are ${cases.map(({ keyword }) => keyword).join(', ')}.`,
      });
    return integerAttribute(reduction.value, I64);
  });
  parser.expect(')');
  return reductions;
}
