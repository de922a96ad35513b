/** `scf.parallel`, `scf.forall` and the latter's terminator. */
import { denseArrayAttribute } from '../../ir/attributes';
import { I64, INDEX } from '../../ir/types';
import type { Argument, OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseDynamicIndexList } from '../common/index-list';
import { addCarriedValues, parseCarriedValues } from './carried-values';
import { inParallelVerifier, verifyForall } from './forall-check';
import { verifyParallel } from './parallel-check';

export const INSERT_SLICE = 'tensor.parallel_insert_slice';
const COMBINING = 'ParallelCombiningOpInterface';

export function registerParallelLoops(dialect: DialectBuilder): void {
  dialect.op('scf.parallel', { parse: parseParallel });
  dialect.releases(18).op('scf.parallel', { verify: verifyParallel, checksTerminators: true });
  dialect.op('scf.forall', { parse: parseForall, verify: verifyForall });
  dialect.op('scf.forall.in_parallel', {
    parse: parseInParallel,
    verify: inParallelVerifier(INSERT_SLICE, ({ name }) => name === INSERT_SLICE),
  });
  dialect.releases(22).op('scf.forall.in_parallel', {
    verify: inParallelVerifier(COMBINING, ({ definition }) => definition?.hasTrait(COMBINING) === true),
  });
}

/** `(%i) = (%lower) to (%upper) step (%step) init (%initial) -> types { ... }` */
function parseParallel(parser: OpParser): void {
  const variables = parseVariables(parser);
  const count = variables.length;
  parseBounds(parser, () => parser.addOperandsOfType(parser.operandList('(', count), INDEX));
  const initials = parser.acceptKeyword('init') ? parser.operandList('(') : [];
  const types = parser.optionalArrowTypes();
  parser.addResults(types);
  // `scf.reduce` ends the body since it takes all reductions at once; before, `scf.yield` did.
  const terminator = parser.language.op('scf.reduce')?.isTerminator ? 'scf.reduce' : 'scf.yield';
  parser.ensureTerminator(parser.region(variables), terminator);
  parser.optionalAttributes();
  parser.addOperands(initials, types, parser.nameStart);
  parser.setOperandSegments([count, count, count, initials.length]);
}

/** `(%i) in (8)` or `(%i) = (0) to (%n) step (2)`, then `shared_outs(%a = %initial) -> types { ... }`. */
function parseForall(parser: OpParser): void {
  const variables = parseVariables(parser);
  const segments: number[] = [];
  const statics: number[][] = [];
  const readList = (): void => {
    const list = parseDynamicIndexList(parser, '(');
    parser.addOperandsOfType(list.operands, INDEX);
    segments.push(list.operands.length);
    statics.push(list.statics);
  };
  const implyList = (value: number): void => {
    segments.push(0);
    statics.push(variables.map(() => value));
  };
  if (parser.acceptKeyword('in')) {
    implyList(0);
    readList();
    implyList(1);
  } else {
    parseBounds(parser, readList);
  }
  const outputs = parseSharedOutputs(parser);
  parser.ensureTerminator(parser.region([...variables, ...outputs]), 'scf.forall.in_parallel');
  parser.optionalAttributes();
  ['staticLowerBound', 'staticUpperBound', 'staticStep'].forEach((name, index) => {
    parser.addAttribute(name, denseArrayAttribute(I64, statics[index]));
  });
  parser.setOperandSegments([...segments, outputs.length]);
}

export function parseInParallel(parser: OpParser): void {
  parser.region().alwaysHasBlock = true;
  parser.optionalAttributes();
}

export function parseVariables(parser: OpParser): Argument[] {
  return parser.argumentList('(').map((variable) => ({ ...variable, type: INDEX }));
}

/** `= list to list step list` */
function parseBounds(parser: OpParser, readList: () => void): void {
  parser.expect('=');
  readList();
  parser.expectKeyword('to');
  readList();
  parser.expectKeyword('step');
  readList();
}

export function parseSharedOutputs(parser: OpParser): Argument[] {
  const at = parser.start;
  if (!parser.acceptKeyword('shared_outs')) return [];
  const carried = parseCarriedValues(parser);
  const types = parser.optionalArrowTypes();
  parser.addResults(types);
  return addCarriedValues(parser, carried, types, at);
}
