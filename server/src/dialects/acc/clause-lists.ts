/** The constructs as they were before data clause ops: each clause lists its own variables, in a fixed order. */
import { integerOf } from '../../ir/attribute-queries';
import { integerAttribute } from '../../ir/attributes';
import { I1, I64, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { verifyHasDataOrDefault } from './data-constructs';
import { verifyFlaggedLoop } from './loop-flags';
import { LEVEL_BITS } from './loop-levels';
import { registerRuntimeDirectives, verifyQueueOperands } from './runtime-directives';

const VARIABLE_CLAUSES = [
  'reduction',
  'copy',
  'copyin',
  'copyin_readonly',
  'copyout',
  'copyout_zero',
  'create',
  'create_zero',
  'no_create',
  'present',
  'deviceptr',
  'attach',
  'private',
  'firstprivate',
];

type ReadVariable = (parser: OpParser) => Use;

export function registerClauseLists(dialect: DialectBuilder): void {
  registerSyntax(dialect.releases(13, 14), (parser) => parser.operand());
  registerSyntax(dialect.releases(15, 16), parseWholeValue);
  const listed = dialect.releases(13, 16);
  listed.op('acc.loop', { verify: verifyLoop });
  listed.op('acc.data', { verify: verifyHasDataOrDefault });
  listed.op('acc.enter_data', {
    verify: verifyTransfer(
      ['copyinOperands', 'createOperands', 'createZeroOperands', 'attachOperands'],
      'at least one operand in copyin, create, create_zero or attach must appear on the enter data operation',
    ),
  });
  listed.op('acc.exit_data', {
    verify: verifyTransfer(
      ['copyoutOperands', 'deleteOperands', 'detachOperands'],
      'at least one operand in copyout, delete or detach must appear on the exit data operation',
    ),
  });
  const updated = ['hostOperands', 'deviceOperands'];
  const noUpdate = 'at least one value must be present in hostOperands or deviceOperands';
  // The doubled space is mlir-opt's, and `expected-error` lines have it.
  const spaced = 'async attribute cannot appear with  asyncOperand';
  dialect.releases(13, 14).op('acc.update', { verify: verifyTransfer(updated, noUpdate, spaced) });
  dialect.releases(15, 16).op('acc.update', { verify: verifyTransfer(updated, noUpdate) });
  registerRuntimeDirectives(listed, { knowsAllComputeOps: false });
}

function registerSyntax(dialect: DialectBuilder, readVariable: ReadVariable): void {
  dialect.op('acc.parallel', { parse: (parser) => parseParallel(parser, readVariable) });
  dialect.op('acc.loop', { parse: (parser) => parseLoop(parser, readVariable) });
}

function parseParallel(parser: OpParser, readVariable: ReadVariable): void {
  const single = (keyword: string, type?: Type): number =>
    parser.acceptKeyword(keyword) ? parseValue(parser, type) : 0;
  const list = (keyword: string): number => parseList(parser, keyword, readVariable, []);
  parseBody(parser, [
    single('async'),
    list('wait'),
    single('num_gangs'),
    single('num_workers'),
    single('vector_length'),
    single('if', I1),
    single('self', I1),
    ...VARIABLE_CLAUSES.map(list),
  ]);
}

/** A level's parentheses are read with or without its keyword, as in MLIR. */
function parseLoop(parser: OpParser, readVariable: ReadVariable): void {
  let mapping = parser.acceptKeyword('gang') ? LEVEL_BITS.gang : 0;
  const sizes = parser.accept('(') ? parseGangArguments(parser) : [0, 0];
  for (const level of ['worker', 'vector'] as const) {
    if (parser.acceptKeyword(level)) mapping |= LEVEL_BITS[level];
    sizes.push(parser.is('(') ? parseValue(parser) : 0);
  }
  // MLIR gathers the types of all three lists in one, and so rejects a loop that has two of them.
  const types: Type[] = [];
  for (const keyword of ['tile', 'private', 'reduction']) sizes.push(parseList(parser, keyword, readVariable, types));
  if (mapping !== 0) parser.addAttribute('exec_mapping', integerAttribute(mapping, I64));
  parser.addResults(parser.optionalArrowTypes());
  parseBody(parser, sizes);
}

/** `num=%a : i32, static=%b : i32)`, where each argument and each comma may be missing. */
function parseGangArguments(parser: OpParser): number[] {
  const sizes = ['num', 'static'].map((keyword) => {
    const isGiven = parser.acceptKeyword(keyword);
    if (isGiven) {
      parser.expect('=');
      parser.addOperand(parser.operand(), parser.colonType());
    }
    parser.accept(',');
    return Number(isGiven);
  });
  parser.expect(')');
  return sizes;
}

/** `(%a : i32)`, or `(%a)` where the type is fixed. Gives the number of operands, as the lists do. */
function parseValue(parser: OpParser, type?: Type): number {
  parser.expect('(');
  parser.addOperand(parser.operand(), type ?? parser.colonType());
  parser.expect(')');
  return 1;
}

/** `keyword(%a : i32, %b : f32)`, if there. Adds to `types`, and gives the number of operands. */
function parseList(parser: OpParser, keyword: string, readVariable: ReadVariable, types: Type[]): number {
  if (!parser.acceptKeyword(keyword)) return 0;
  parser.expect('(');
  if (parser.accept(')')) return 0;
  const uses = parser.commaSeparated(() => {
    const use = readVariable(parser);
    types.push(parser.colonType());
    return use;
  });
  parser.expect(')');
  if (uses.length !== types.length) {
    parser.failCustom(`${uses.length} operands present, but expected ${types.length}`, {
      hint: "This release's mlir-opt reads only one of tile, private and reduction on a loop. The generic form takes all.",
    });
  }
  parser.addOperands(uses, types, parser.start);
  return uses.length;
}

function parseWholeValue(parser: OpParser): Use {
  const { start } = parser;
  const use = parser.operand();
  const suffix = start + use.name.length;
  if (parser.previousEnd > suffix) parser.fail('result number not allowed in argument list', { at: suffix });
  return use;
}

function parseBody(parser: OpParser, sizes: readonly number[]): void {
  parser.region();
  parser.setOperandSegments(sizes);
  parser.optionalAttributesWithKeyword();
}

function verifyLoop(verifier: Verifier): void {
  const hasLevel = Boolean(integerOf(verifier.op.attribute('exec_mapping')));
  verifyFlaggedLoop(verifier, 'auto, independent, seq', hasLevel);
}

/** For a directive that needs a variable in one of `groups`, and that may run on a queue. */
function verifyTransfer(groups: readonly string[], message: string, asyncMessage?: string): Verify {
  return (verifier) => {
    if (groups.every((group) => verifier.op.operandGroup(group).length === 0)) verifier.failPlain(message);
    verifyQueueOperands(verifier, asyncMessage);
  };
}
