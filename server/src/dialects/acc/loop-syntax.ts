/** The syntax that only `acc.loop` has. */
import { type Attribute, arrayAttribute, denseArrayAttribute } from '../../ir/attributes';
import { I32 } from '../../ir/types';
import type { Slot } from '../../syntax/directive';
import { enumAttribute } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { openClause, parseDeviceTypeSuffix, parseKeywordOnlyList, parseTypedOperand } from './clause-syntax';

const COMPUTE_CONSTRUCTS = ['kernels', 'parallel', 'serial'];
const GANG_ARGUMENTS = [
  { keyword: 'num', kind: 'Num' },
  { keyword: 'dim', kind: 'Dim' },
  { keyword: 'static', kind: 'Static' },
] as const;

export function registerLoopSyntax(dialect: DialectBuilder): void {
  dialect.directive('CombinedConstructsLoop', parseCombinedConstruct);
  dialect.releases(19, 20).directive('CombinedConstructsLoop', parseCombinedClause);
  dialect.directive('GangClause', parseGangClause);
  dialect.directive('LoopControl', parseLoopControl);
}

/** `combined(parallel)`, if there. */
function parseCombinedClause(parser: OpParser, combined: Slot): void {
  if (!parser.acceptKeyword('combined')) return;
  parser.expect('(');
  parseCombinedConstruct(parser, combined);
  parser.expect(')');
}

function parseCombinedConstruct(parser: OpParser, combined: Slot): void {
  const construct =
    parser.optionalKeyword(COMPUTE_CONSTRUCTS) ??
    parser.failCustom('expected compute construct name', { hint: `Write one of ${COMPUTE_CONSTRUCTS.join(', ')}.` });
  combined.attribute = enumAttribute(parser.language, 'acc.combined_constructs', `${construct}_loop`);
}

/** `([device type], {num=%a : i32, static=%b : i32} [device type])`, either half of it, or nothing. */
function parseGangClause(
  parser: OpParser,
  operands: Slot,
  types: Slot,
  argumentKinds: Slot,
  deviceTypes: Slot,
  segments: Slot,
  keywordOnly: Slot,
): void {
  if (!openClause(parser, keywordOnly)) return;
  const bare = parseKeywordOnlyList(parser);
  const kinds: Attribute[] = [];
  const sizes: number[] = [];
  const parseGroup = (): Attribute => {
    const before = kinds.length;
    parser.expect('{');
    parseGangArguments(parser, operands, types, kinds);
    parser.expect('}');
    sizes.push(kinds.length - before);
    return parseDeviceTypeSuffix(parser);
  };
  deviceTypes.attribute = arrayAttribute(
    bare.length === 0 || parser.accept(',') ? parser.commaSeparated(parseGroup) : [],
  );
  parser.expect(')');
  argumentKinds.attribute = arrayAttribute(kinds);
  segments.attribute = denseArrayAttribute(I32, sizes);
  keywordOnly.attribute = arrayAttribute(bare);
}

/**
 * What stands between one pair of braces. MLIR wants a comma before all but the first arguments of the whole clause,
 * not of each group, and none between arguments that come in the order of `GANG_ARGUMENTS`.
 */
function parseGangArguments(parser: OpParser, operands: Slot, types: Slot, kinds: Attribute[]): void {
  const parseRun = (): boolean => {
    const before = kinds.length;
    for (const { keyword, kind } of GANG_ARGUMENTS) {
      if (!parser.acceptKeyword(keyword)) continue;
      parser.expect('=');
      parseTypedOperand(parser, operands, types);
      kinds.push(enumAttribute(parser.language, 'acc.gang_arg_type', kind));
    }
    return kinds.length > before;
  };
  if (kinds.length === 0) {
    if (!parseRun()) parser.failCustom('expect at least one of num, dim or static values');
  } else if (parser.is('identifier')) {
    parser.failExpected("expected '}'", {
      hint: 'mlir-opt reads a later group of gang arguments only with a comma after its opening brace.',
    });
  }
  while (parser.accept(',')) if (!parseRun()) parser.failCustom('new value expected after comma');
}

/** `control(%i : index) = (%a : index) to (%b : index) step (%c : index)`, if there, and then the body. */
function parseLoopControl(parser: OpParser, body: Slot, ...bounds: Slot[]): void {
  if (parser.acceptKeyword('control')) parseControlledBody(parser, body, ...bounds);
  else body.regions.push(parser.readRegion([]));
}

/** What follows `control`. The lower bounds, upper bounds and steps each have a slot for operands and one for types. */
export function parseControlledBody(parser: OpParser, body: Slot, ...bounds: Slot[]): void {
  const [lowerBounds, lowerTypes, upperBounds, upperTypes, steps, stepTypes] = bounds;
  parser.expect('(');
  const variables = parser.argumentList(undefined, true);
  parser.expect(')');
  parser.expect('=');
  parseValuePerVariable(parser, variables.length, lowerBounds, lowerTypes);
  parser.expectKeyword('to');
  parseValuePerVariable(parser, variables.length, upperBounds, upperTypes);
  parser.expectKeyword('step');
  parseValuePerVariable(parser, variables.length, steps, stepTypes);
  body.regions.push(parser.readRegion(variables));
}

function parseValuePerVariable(parser: OpParser, count: number, operands: Slot, types: Slot): void {
  parser.expect('(');
  operands.operands = parser.operandList(undefined, count);
  parser.expect(':');
  types.types = parser.typeList();
  parser.expect(')');
}
