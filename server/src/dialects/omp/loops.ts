/** Loops: `omp.loop_nest`, canonical loops, and the ops that transform those. */
import { integerOf, integersOf } from '../../ir/attribute-queries';
import { denseArrayAttribute, integerAttribute, UNIT } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { differ, listsDiffer, typesOf } from '../../ir/type-queries';
import { I64, opaqueType, type Type } from '../../ir/types';
import type { Use, Value } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { childrenOf, forbid, groupSize, rules } from '../common/requirements';
import { isWrapper } from './wrappers';

export function registerLoops(dialect: DialectBuilder): void {
  dialect.op('omp.loop_nest', { parse: parseLoopNest, verify: verifyLoopNest, resolvesOperandsLast: true });
  dialect.op('omp.canonical_loop', { parse: parseCanonicalLoop, verify: verifyCanonicalLoop });
  dialect.op('omp.unroll_heuristic', {
    parse(parser) {
      parser.addOperand(
        parenthesized(parser, () => parser.operand()),
        handleType(),
      );
      if (parser.accept('->')) parenthesized(parser, () => undefined);
      parser.optionalAttributes();
    },
  });
  dialect.op('omp.new_cli', { verify: verifyHandle });
  dialect.op(
    'omp.tile',
    rules(
      forbid((op) => groupSize(op, 'applyees') === 0, 'must apply to at least one loop'),
      forbid(
        (op) => groupSize(op, 'applyees') !== groupSize(op, 'sizes'),
        'there must be one tile size for each applyee',
      ),
      forbid(
        (op) => ![0, 2 * groupSize(op, 'sizes')].includes(groupSize(op, 'generatees')),
        'expecting two times the number of generatees than applyees',
      ),
      verifyTiledNest,
    ),
  );
}

const handleType = (): Type => opaqueType('omp.cli', '!omp.cli', true);

function parenthesized<T>(parser: OpParser, read: () => T): T {
  parser.expect('(');
  const result = read();
  parser.expect(')');
  return result;
}

function parseLoopNest(parser: OpParser): void {
  const inductions = parser.argumentList('(');
  const type = parser.colonType();
  for (const each of inductions) each.type = type;
  const bounds = (): void => parser.addOperandsOfType(parser.operandList('(', inductions.length), type);
  parser.expect('=');
  bounds();
  parser.expectKeyword('to');
  bounds();
  if (parser.acceptKeyword('inclusive')) parser.addAttribute('loop_inclusive', UNIT);
  parser.expectKeyword('step');
  bounds();
  const collapsed = parser.acceptKeyword('collapse') ? parenthesized(parser, () => parser.integer()) : 1;
  if (collapsed > 1) parser.addAttribute('collapse_num_loops', integerAttribute(collapsed, I64));
  if (parser.acceptKeyword('tiles')) {
    const sizes = parenthesized(parser, () => parser.commaSeparated(() => parser.integer()));
    parser.addAttribute('tile_sizes', denseArrayAttribute(I64, sizes));
  }
  parser.region(inductions);
  parser.optionalAttributes();
}

function verifyLoopNest(verifier: Verifier): void {
  const { op } = verifier;
  const bounds = op.operandGroup('loop_lower_bounds');
  const inductions = op.regions[0].arguments;
  if (bounds.length === 0) verifier.fail('must represent at least one loop');
  if (bounds.length !== inductions.length) verifier.fail('number of range arguments and IVs do not match');
  if (listsDiffer(typesOf(bounds), typesOf(inductions)))
    verifier.fail('range argument type does not match corresponding IV type');
  if ((integerOf(op.attribute('collapse_num_loops')) ?? 1) > bounds.length)
    verifier.fail('collapse value is larger than the number of loops');
  if ((integersOf(op.attribute('tile_sizes')) ?? []).length > bounds.length)
    verifier.fail('too few canonical loops for tile dimensions');
  if (!isWrapper(op.parent)) verifier.fail('expects parent op to be a loop wrapper');
}

function parseCanonicalLoop(parser: OpParser): void {
  const handle = parser.is('(') ? parenthesized(parser, () => parser.operand()) : undefined;
  const induction = parser.argument(true);
  parser.expectKeyword('in');
  parser.expectKeyword('range');
  parser.addOperand(
    parenthesized(parser, () => parser.operand()),
    induction.type,
  );
  if (handle) parser.addOperand(handle, handleType());
  parser.region([induction]);
  parser.optionalAttributes();
}

function verifyCanonicalLoop(verifier: Verifier): void {
  const [body] = verifier.op.regions;
  if (body.blockCount === 0) return;
  if (body.arguments.length !== 1) verifier.fail('Canonical loop region must have exactly one argument');
  if (differ(body.arguments[0].type, verifier.op.operands[0].type))
    verifier.fail('Region argument must be the same type as the trip count');
}

function verifyTiledNest(verifier: Verifier): void {
  const loops = verifier.op.operandGroup('applyees').map((handle) => {
    const uses = verifier.uses(verifier.value(handle), 2);
    return verifier.read(uses?.find(({ owner }) => owner.name === 'omp.canonical_loop')?.owner ?? notUnderstood());
  });
  const inductions = new Set<Value>();
  for (const [index, loop] of loops.slice(1).entries()) {
    const [outerBody] = loops[index].regions;
    const ops = childrenOf(verifier, outerBody);
    if (ops.length !== 2 || ops[0] !== loop) verifier.fail('tiled loop nest must be perfectly nested');
    inductions.add(outerBody.arguments[0]);
    if (inductions.has(verifier.value(loop.operand('tripCount')))) verifier.fail('tiled loop nest must be rectangular');
  }
}

/** One op makes the loop that a handle stands for, and at most one transforms it. */
function verifyHandle(verifier: Verifier): void {
  const uses = verifier.uses(verifier.op.results[0], 64) ?? notUnderstood();
  const readable = (op: Operation): Operation =>
    op.isParsed && op.name.startsWith('omp.') && op.definition ? verifier.read(op) : notUnderstood();
  const generates = (use: Use): boolean =>
    ['cli', 'generatees'].some((name) => readable(use.owner).operandGroup(name).includes(use));
  const generators = uses.filter(generates).length;
  if (generators > 1) verifier.fail('CLI must have at most one generator');
  if (uses.length - generators > 1) verifier.fail('CLI must have at most one consumer');
  if (generators === 0 && uses.length > 0) verifier.fail('CLI has no generator');
}
