/** What the transform dialect and its extensions parse in C++. */
import {
  type Attribute,
  arrayAttribute,
  denseArrayAttribute,
  dialectAttribute,
  dictionaryAttribute,
  integerAttribute,
  symbolRefAttribute,
  UNIT,
} from '../../ir/attributes';
import { DYNAMIC, type FunctionType, I1, I64, INDEX } from '../../ir/types';
import type { Directive, Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseDynamicIndexList } from '../common/index-list';

const PARAM_OPERAND = 'transform.param_operand';

export function registerSyntax(dialect: DialectBuilder): void {
  dialect.directive('DynamicIndexList', parseIndexList);
  dialect.directive('PackedOrDynamicIndexList', (parser, packed, values, integers) => {
    if (!parser.accept('*')) return parseIndexList(parser, values, integers);
    parser.expect('(');
    packed.operands = [parser.operand()];
    parser.expect(')');
    integers.attribute = denseArrayAttribute(I64, []);
  });
  dialect.directive('SequenceOpOperands', parseSequenceOperands);
  dialect.directive('SemiFunctionType', parseSemiFunctionType);
  dialect.directive('ApplyRegisteredPassOptions', parsePassOptions);
  for (const name of ['MultitileSizesTypes', 'ContinuousTileSizeTypes']) dialect.directive(name, parseSizeTypes);
  dialect.directive('ForeachMatchSymbols', (parser, matchers, actions) => {
    const symbol = (): Attribute =>
      parser.is('@name')
        ? symbolRefAttribute([parser.takeSymbol(false)])
        : parser.failCustom("expected valid '@'-identifier for symbol name");
    const pairs = parser.commaSeparated(() => {
      const matcher = symbol();
      parser.expect('->');
      return [matcher, symbol()];
    });
    matchers.attribute = arrayAttribute(pairs.map((pair) => pair[0]));
    actions.attribute = arrayAttribute(pairs.map((pair) => pair[1]));
  });
  dialect.directive('TransformMatchDims', (parser, list, inverted, all) => {
    if (parser.acceptKeyword('all')) all.attribute = UNIT;
    else if (parser.acceptKeyword('except')) inverted.attribute = UNIT;
    if (inverted.attribute) parser.expect('(');
    list.attribute = denseArrayAttribute(I64, all.attribute ? [] : parser.commaSeparated(() => parser.integer()));
    if (inverted.attribute) parser.expect(')');
  });
  dialect.directive('AlternativesOpSelectedRegion', (parser, index, parameter) => {
    const number = parser.optionalInteger();
    if (number !== undefined) index.attribute = integerAttribute(number, INDEX);
    else
      parameter.operands = [
        parser.optionalOperand() ??
          parser.failCustom('expected either an integer attribute or a transform.param operand'),
      ];
  });
  dialect.op('transform.structured.split', { parse: parseSplit });
  // Its table cannot name a terminator from another dialect.
  dialect.op('transform.smt.constrain_params', {
    parse(parser) {
      const at = parser.start;
      const parameters = parser.operandList('(');
      parser.optionalAttributes();
      parser.expect(':');
      const { inputs, results } = parseFunctionType(parser);
      parser.addOperands(parameters, inputs, at);
      parser.addResults(results);
      parser.ensureTerminator(parser.region(), 'smt.yield');
    },
  });
}

function parseIndexList(parser: OpParser, values: Slot, integers: Slot, flags?: Slot): void {
  const { operands, statics, scalable } = parseDynamicIndexList(parser);
  values.operands = operands;
  integers.attribute = denseArrayAttribute(I64, statics);
  if (flags) flags.attribute = denseArrayAttribute(I1, scalable.map(Number));
}

function parseFunctionType(parser: OpParser): FunctionType {
  const at = parser.start;
  const type = parser.type();
  return type.kind === 'function' ? type : parser.failCustom('invalid kind of type specified', { at });
}

const parseSizeTypes: Directive = (parser, target, ...sizes) => {
  const at = parser.start;
  const { inputs, results } = parseFunctionType(parser);
  if (inputs.length !== 1 || results.length !== 1) {
    parser.failCustom('expects a trailing functional type with one argument and one result', { at });
  }
  target.types = [...inputs];
  for (const size of sizes) size.types = [...results];
};

/** `type`, or `(type) -> results`. A format that gives a third argument demands the second form. */
function parseSemiFunctionType(parser: OpParser, argument: Slot, results: Slot, isOptional?: Slot): void {
  if (isOptional) parser.expect('(');
  const hasResults = isOptional !== undefined || parser.accept('(');
  argument.types = [parser.type()];
  if (!hasResults) return;
  parser.expect(')');
  parser.expect('->');
  const isList = parser.accept('(');
  results.types = isList ? parser.typeList() : [parser.type()];
  if (isList) parser.expect(')');
}

function parseSequenceOperands(parser: OpParser, root: Slot, rootType: Slot, extras: Slot, extraTypes: Slot): void {
  if (!parser.is('%name')) return;
  root.operands = [parser.operand()];
  if (parser.accept(',')) extras.operands = parser.operandList();
  parser.expect(':');
  parser.accept('(');
  rootType.types = [parser.type()];
  if (extras.operands.length > 0) {
    parser.expect(',');
    extraTypes.types = parser.typeList();
  }
  if (extraTypes.types.length !== extras.operands.length) {
    parser.failCustom('expected types to be provided for all operands', { at: parser.nameStart });
  }
  parser.accept(')');
}

/** A dictionary whose values may be operands, each of which leaves a marker with its index. */
function parsePassOptions(parser: OpParser, options: Slot, parameters: Slot): void {
  const value = (): Attribute => {
    if (parser.accept('[')) {
      parser.enter();
      const elements = parser.commaSeparated(value);
      parser.leave();
      parser.expect(']');
      return arrayAttribute(elements);
    }
    const written = parser.optionalAttribute();
    if (written && 'name' in written && written.name === PARAM_OPERAND) {
      parser.failCustom(
        'the param_operand attribute is a marker reserved for indicating a value will be passed via params and is only used in the generic print format',
      );
    }
    if (written) return written;
    const index = parameters.operands.push(parser.operand()) - 1;
    return dialectAttribute(
      PARAM_OPERAND,
      { index: integerAttribute(index, I64) },
      `#${PARAM_OPERAND}<index = ${index} : i64>`,
    );
  };
  const entries = parser.delimited(
    '{',
    () => {
      const name =
        parser.optionalKeyword() ||
        parser.optionalString() ||
        parser.failCustom('expected key to either be an identifier or a string');
      parser.expect('=');
      return { name, value: value() };
    },
    ' in options dictionary',
  );
  if (new Set(entries.map(({ name }) => name)).size < entries.length)
    parser.failCustom('duplicate keys found in options dictionary');
  options.attribute = dictionaryAttribute(entries);
}

function parseSplit(parser: OpParser): void {
  const target = parser.operand();
  parser.expectKeyword('after');
  const point = parser.optionalOperand();
  parser.addAttribute('static_chunk_sizes', integerAttribute(BigInt(point ? DYNAMIC : parser.integer()), I64));
  parser.optionalAttributes();
  const type = parser.colonType();
  parser.addOperand(target, type);
  parser.addResults([type]);
  if (!point) return;
  parser.expect(',');
  parser.addOperand(point, parser.type());
}
