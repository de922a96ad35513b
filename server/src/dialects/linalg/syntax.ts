/** The syntax of the structured ops, all built around `ins(...) outs(...)`. */
import { findAttribute, keywordOf } from '../../ir/attribute-queries';
import { denseArrayAttribute, type NamedAttribute } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { elementTypeOrSelf, isOpaque, shapeOf, typesOf } from '../../ir/type-queries';
import { I64, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { ImpliedOp } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import { nearest } from '../../text/nearest';
import { parseAttributeOfKind } from '../common/kinds';
import { applying, arityOf, BodyBuilder } from './implied-bodies';
import type { NamedOp } from './named-ops';
import { scalarOf } from './operands';

export interface ImpliedBody {
  readonly ops: readonly ImpliedOp[];
  readonly yielded: Type;
  readonly newerRefusal?: string;
}

/** The bodies that the parser has built, by the empty region that stands for each. */
export const impliedBodies = new WeakMap<Region, ImpliedBody>();

const ITERATOR_KINDS = ['parallel', 'reduction'];

export function parseGeneric(parser: OpParser): void {
  const at = parser.start;
  const traits = parseAttributeOfKind(parser, 'dictionary');
  parser.draft.attributes.push(...traits.entries);
  const iterators = findAttribute(traits.entries, 'iterator_types');
  if (iterators?.kind !== 'array') parser.failCustom('expected "iterator_types" array attribute', { at });
  for (const iterator of iterators.elements) {
    if (iterator.kind !== 'string' || ITERATOR_KINDS.includes(iterator.value)) continue;
    const meant = nearest(iterator.value, ITERATOR_KINDS);
    const hint = meant ? `did you mean "${meant}"?` : 'A loop is "parallel" or "reduction".';
    parser.failCustom(`unexpected iterator_type (${iterator.value})`, { hint });
  }
  parseInsAndOuts(parser);
  if (parser.acceptKeyword('attrs')) {
    parser.expect('=');
    parser.optionalAttributes();
  }
  parser.region();
  parser.addResults(parser.optionalArrowTypes());
}

export function parseNamed(parser: OpParser, { inputCount, body, windowed }: NamedOp): void {
  const at = parser.start;
  parseInsAndOuts(parser);
  if (windowed) checkWindowSteps(parser, windowed.length, at);
  parser.optionalAttributes();
  parser.addResults(parser.optionalArrowTypes());
  const scalars = typesOf(parser.draft.operands).map(scalarOf);
  if (scalars.length !== inputCount + 1) {
    parser.failCustom(
      `[parseNamedStructuredOpRegion] ods-gen generated region expects ${inputCount + 1} args, got ${scalars.length}`,
      { hint: `It takes ${inputCount} in 'ins' and 1 in 'outs'.` },
    );
  }
  // A dialect's type may be a float.
  if (scalars.some(isOpaque)) {
    addImpliedBody(parser, undefined);
    return;
  }
  const builder = new BodyBuilder(parser.draft.attributes);
  const yielded = body(builder, scalars.slice(0, -1), scalars[inputCount]);
  if (builder.refusal) parser.failCustom(builder.refusal, { at });
  addImpliedBody(parser, { ops: builder.ops, yielded, newerRefusal: builder.newerRefusal });
}

/** `indexing_maps = [...]`, where it stands. */
export function parseOptionalMaps(parser: OpParser): boolean {
  if (!parser.acceptKeyword('indexing_maps')) return false;
  parser.expect('=');
  // A batched matmul reads the list itself, so no alias may stand for it.
  if (parser.draft.op.name.startsWith('linalg.batch') && !parser.is('[')) parser.expect('[');
  const maps = parseAttributeOfKind(parser, 'array');
  if (maps.elements.some(({ kind }) => kind !== 'affine-map' && kind !== 'opaque-attr'))
    parser.failCustom('element of indexing_maps array is not an affine_map');
  parser.addAttribute('indexing_maps', maps);
  return true;
}

export function parseElementwise(parser: OpParser): void {
  parser.expectKeyword('kind');
  parser.expect('=');
  const kind = parser.attribute();
  if (kind.kind !== 'dialect-attr' || kind.name !== 'linalg.elementwise_kind')
    parser.failCustom('expected ElementwiseKind attribute');
  parser.addAttribute('kind', kind);
  parseOptionalMaps(parser);
  const name = keywordOf(kind) ?? notUnderstood();
  parseNamed(parser, { inputCount: arityOf(name), body: applying(name) });
}

/** `linalg.map` and `linalg.reduce`: a body after the operands, or the name of its one op before them. */
export function parseWithPayload(parser: OpParser, list: string | undefined): void {
  const payload = parser.accept('{') ? parsePayload(parser) : undefined;
  parseDestinationStyle(parser, list);
  if (!payload) {
    parser.region(parser.argumentList('(', true, true));
    return;
  }
  const inputs = typesOf(parser.draft.operands).map(scalarOf);
  const init = inputs.pop();
  // A reduction takes what it has so far as its first operand.
  const operands = init && list ? [init, ...inputs] : inputs;
  addImpliedBody(parser, init && { ops: [{ ...payload, operands, results: [init] }], yielded: init });
}

/** `linalg.transpose` and `linalg.broadcast`, which move elements as they are. */
export function parseRearrangement(parser: OpParser, list: string): void {
  parseDestinationStyle(parser, list);
  const [input] = parser.draft.operands;
  addImpliedBody(parser, input && { ops: [], yielded: scalarOf(input.type) });
}

export function parseYield(parser: OpParser): void {
  const at = parser.start;
  const uses = parser.operandList();
  parser.optionalAttributes();
  parser.addOperands(uses, uses.length > 0 ? colonTypes(parser) : [], at);
}

/** Other ops drop an attribute of the wrong class, but this parser checks what stands before the operands. */
function checkWindowSteps(parser: OpParser, rank: number, at: number): void {
  const { name: opName, definition } = parser.draft.op;
  for (const name of ['dilations', 'strides']) {
    const steps = definition?.declares(name) ? parser.addedAttribute(name) : undefined;
    if (!steps || steps.kind === 'opaque-attr') continue;
    if (steps.kind === 'elements' && elementTypeOrSelf(steps.type) === I64 && `${shapeOf(steps.type)}` === `${rank}`)
      continue;
    parser.failCustom(
      `'${opName}' op attribute '${name}' failed to satisfy constraint: 64-bit signless int elements attribute of shape [${rank}]`,
      { at, code: 'invalid-attribute', hint: `Write it as 'dense<1> : tensor<${rank}xi64>'.` },
    );
  }
}

function parsePayload(parser: OpParser): { name: string; attributes: readonly NamedAttribute[] } {
  const name = parser.optionalKeyword() ?? parser.fail('expected bare identifier or keyword');
  const attributes = parser.is('{') ? parser.dictionary() : [];
  parser.expect('}');
  return { name, attributes };
}

/** The results are not written: each tensor in `outs` gives one. */
function parseDestinationStyle(parser: OpParser, list: string | undefined): void {
  const inits = parseInsAndOuts(parser);
  if (inits.some(isOpaque)) notUnderstood();
  parser.addResults(inits.filter((type) => type.kind === 'tensor' && type.shape));
  if (list) {
    parser.expectKeyword(list);
    parser.expect('=');
    const values = parser.delimited('[', () => parser.integer());
    parser.addAttribute(list, denseArrayAttribute(I64, values));
  }
  parser.optionalAttributes();
}

/** Gives the types in `outs`. */
function parseInsAndOuts(parser: OpParser): readonly Type[] {
  if (parser.accept('<')) {
    const { entries } = parseAttributeOfKind(parser, 'dictionary');
    parser.draft.attributes.push(...entries.map((entry) => ({ ...entry, isProperty: true })));
    parser.expect('>');
  }
  parser.optionalAttributes();
  const groups = [parseGroup(parser, 'ins'), parseGroup(parser, 'outs')];
  for (const { uses, types, at } of groups) parser.addOperands(uses, types, at);
  parser.setOperandSegments(groups.map(({ uses }) => uses.length));
  return groups[1].types;
}

function parseGroup(parser: OpParser, keyword: string): { uses: Use[]; types: Type[]; at: number } {
  if (!parser.acceptKeyword(keyword)) return { uses: [], types: [], at: parser.start };
  const opener = parser.start;
  parser.expect('(');
  const at = keyword === 'ins' ? parser.start : opener;
  const [uses, types] = [parser.operandList(), colonTypes(parser)];
  parser.expect(')');
  return { uses, types, at };
}

function colonTypes(parser: OpParser): Type[] {
  parser.expect(':');
  return parser.typeList();
}

function addImpliedBody(parser: OpParser, body: ImpliedBody | undefined): void {
  const region = parser.absentRegion();
  parser.ensureTerminator(region, 'linalg.yield');
  parser.draft.regions.push(region);
  if (body) impliedBodies.set(region, body);
}
