/** The terminators that branch on a value, a range, a rank or a dynamic type. */
import type { Edge } from '../../interfaces/control';
import { widthOf } from '../../interfaces/evaluate';
import type { Comparison, Term } from '../../interfaces/term';
import { elementsOf, integersOf } from '../../ir/attribute-queries';
import { type Attribute, arrayAttribute, denseArrayAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { I32, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import { Slot } from '../../syntax/directive';
import { failAttributeKind } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseSuccessorInto, verifySuccessorGroups } from '../common/successors';
import { CASE_TAGS, TYPE_GUARDS } from './attributes';
import { typed } from './rules';
import { elementOf, isBox, isCharacter, isFir, isFirInteger, isLogical } from './type-queries';

const TARGET_SIZES = 'target_operand_offsets';
const COMPARE_SIZES = 'compare_operand_offsets';
const MISCOUNTED = "number of conditions and successors don't match";

interface Select {
  readonly selects: (type: Type) => boolean;
  readonly wrongSelector: string;
  /** The names or kinds of the attributes that start a case. `unit` starts the default. */
  readonly tags: readonly string[];
  readonly wrongTag: string;
  readonly miscounted: string;
}

const nameOf = (tag: Attribute): string =>
  tag.kind === 'dialect-attr' || tag.kind === 'opaque-attr' ? tag.name : tag.kind;

export function registerSelects(dialect: DialectBuilder): void {
  const register = (names: string | readonly string[], select: Select): void =>
    dialect.op(names, { parse: parseSelect, verify: typed((verifier, op) => verifySelect(verifier, op, select)) });
  register(['fir.select', 'fir.select_rank'], {
    selects: isFirInteger,
    wrongSelector: 'must be an integer',
    tags: ['integer-attr'],
    wrongTag: 'invalid case alternative',
    miscounted: "number of cases and targets don't match",
  });
  dialect.op(['fir.select', 'fir.select_case'], { branch: edgesOf });
  register('fir.select_case', {
    selects: (type) => isFirInteger(type) || isLogical(type) || isCharacter(type),
    wrongSelector: 'must be an integer, character, or logical',
    tags: CASE_TAGS,
    wrongTag: 'incorrect select case attribute type',
    miscounted: MISCOUNTED,
  });
  register('fir.select_type', {
    selects: isBox,
    wrongSelector: 'must be a fir.class or fir.box type',
    tags: TYPE_GUARDS,
    wrongTag: 'invalid type-case alternative',
    miscounted: MISCOUNTED,
  });
}

/** `%selector : type [tag, %compared, ^block(%operands : types), ...]` */
function parseSelect(parser: OpParser): void {
  const compares = parser.draft.op.name === 'fir.select_case';
  const selector = parser.operand();
  const type = parser.colonType();
  const compared: Use[] = [];
  const targets = new Slot();
  parser.expect('[');
  const cases: { tag: Attribute; bounds: number; passed: number }[] = [];
  do {
    if (cases.length > 0) parser.expect(',');
    const at = parser.start;
    const tag = parser.attribute();
    const bounds = !compares || tag.kind === 'unit' ? 0 : nameOf(tag) === 'fir.interval' ? 2 : 1;
    if (bounds > 0 && !CASE_TAGS.includes(nameOf(tag)))
      failAttributeKind(parser, at, '#fir.point, #fir.lower, #fir.upper, #fir.interval or unit');
    parser.expect(',');
    for (let count = 0; count < bounds; count++) {
      compared.push(parser.operand());
      parser.expect(',');
    }
    const before = targets.types.length;
    const passed = parseSuccessorInto(parser, targets, targets, targets);
    const given = targets.types.length - before;
    if (given !== passed) parser.failCustom(`expected ${passed} operand types, but had ${given}`);
    cases.push({ tag, bounds, passed });
  } while (!parser.accept(']'));
  parser.addOperandsOfType([selector, ...compared], type);
  parser.addOperands(targets.operands, targets.types, parser.nameStart);
  for (const successor of targets.successors) parser.draft.successors.push(successor);
  parser.addAttribute('case_tags', arrayAttribute(cases.map(({ tag }) => tag)));
  if (compares)
    parser.addAttribute(
      COMPARE_SIZES,
      denseArrayAttribute(
        I32,
        cases.map(({ bounds }) => bounds),
      ),
    );
  parser.addAttribute(
    TARGET_SIZES,
    denseArrayAttribute(
      I32,
      cases.map(({ passed }) => passed),
    ),
  );
  parser.setOperandSegments([1, compared.length, targets.operands.length]);
}

function verifySelect(verifier: Verifier, op: Operation, select: Select): void {
  verifySuccessorGroups(verifier, 0, 'targetArgs', TARGET_SIZES);
  const { type } = op.operands[0];
  if (!select.selects(type)) verifier.fail(select.wrongSelector);
  const tags = (elementsOf(op.attribute('case_tags')) ?? notUnderstood()).map(nameOf);
  if (isFir(type, 'fir.box') && elementOf(type)?.kind !== 'none') verifier.fail('selector must be polymorphic');
  if (isBox(type) && tags.slice(0, -1).includes('unit')) verifier.fail('default must be the last attribute');
  const count = op.successors.length;
  const isMiscounted = (name: string): boolean => (integersOf(op.attribute(name))?.length ?? count) !== count;
  if (count === 0) verifier.fail('must have at least one successor');
  if (tags.length !== count) verifier.fail(select.miscounted);
  if (isMiscounted(COMPARE_SIZES)) verifier.fail('incorrect number of compare operand groups');
  if (isMiscounted(TARGET_SIZES)) verifier.fail('incorrect number of successor operand groups');
  if (tags.some((tag) => tag !== 'unit' && !select.tags.includes(tag))) verifier.fail(select.wrongTag);
}

/** How the selector compares with each bound of a case. */
const COMPARISONS: Readonly<Record<string, readonly Comparison[]>> = {
  unit: [],
  'integer-attr': ['eq'],
  'fir.point': ['eq'],
  'fir.lower': ['sge'],
  'fir.upper': ['sle'],
  'fir.interval': ['sge', 'sle'],
};

function edgesOf(op: Operation): Edge[] | undefined {
  const [selector] = op.operands;
  const [tags, sizes] = [elementsOf(op.attribute('case_tags')), integersOf(op.attribute(TARGET_SIZES))];
  const width = selector && widthOf(selector.type);
  if (!width || tags?.length !== op.successors.length || sizes?.length !== tags.length) return undefined;
  const [bounds, passed] = [op.operandGroup('compareArgs'), op.operandGroup('targetArgs')];
  const edges: Edge[] = [];
  let [nextBound, end] = [0, 0];
  for (const [successor, tag] of tags.entries()) {
    const tests = COMPARISONS[nameOf(tag)]?.map((operator): Term => {
      const bound = tag.kind === 'integer-attr' ? tag.value : bounds[nextBound++];
      return { operator, operands: [selector, bound], width };
    });
    // The default is taken last, wherever it stands.
    if (!tests || nextBound > bounds.length || (tag.kind === 'unit' && successor < tags.length - 1)) return undefined;
    const condition: Term | undefined = tests.length > 1 ? { operator: 'and', operands: tests, width: 1 } : tests[0];
    end += sizes[successor];
    edges.push({ successor, condition, operands: passed.slice(end - sizes[successor], end) });
  }
  return edges;
}
