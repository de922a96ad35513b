/** `gpu.launch`: a kernel written in place. */

import { EMPTY } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { I32, INDEX } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import { failAttributeKind } from '../../syntax/format/stripped';
import type { Argument, OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { acceptAsync, asyncTokenType, parseDependencies } from './async';
import { parseAttributions, verifyAttributions, workgroupAttributionCount } from './attributions';

export function registerLaunch(dialect: DialectBuilder): void {
  dialect.op('gpu.launch', { parse: parseLaunch, verify: verifyLaunch });
}

/** The operands that give the cluster's x, y and z, as far as the op has them. */
export function clusterSizes(op: Operation): Use[] {
  return ['clusterSizeX', 'clusterSizeY', 'clusterSizeZ'].flatMap((name) => op.operandGroup(name));
}

/** Where a level's three ids and three sizes start among the body's arguments. */
interface Level {
  readonly ids: number;
  readonly sizes: number;
}

const BLOCKS: Level = { ids: 0, sizes: 6 };
const THREADS: Level = { ids: 3, sizes: 9 };
const CLUSTERS: Level = { ids: 12, sizes: 15 };

const indexArgumentCount = (hasClusters: boolean): number => (hasClusters ? 18 : 12);

function parseLaunch(parser: OpParser): void {
  const dependencyCount = parseStream(parser);
  const hasClusters = parser.acceptKeyword('clusters');
  // MLIR does not count a level's ids: those left out become arguments with no name.
  const unnamed: Argument = { name: '', start: parser.nameStart, type: INDEX, attributes: EMPTY };
  const indices: Argument[] = new Array(indexArgumentCount(hasClusters)).fill(unnamed);
  const clusters = hasClusters ? parseLevel(parser, CLUSTERS, indices) : EMPTY;
  parser.expectKeyword('blocks');
  const blocks = parseLevel(parser, BLOCKS, indices);
  parser.expectKeyword('threads');
  const threads = parseLevel(parser, THREADS, indices);
  parser.addOperandsOfType([...blocks, ...threads, ...clusters], INDEX);

  const hasSharedMemory = parser.acceptKeyword('dynamic_shared_memory_size');
  if (hasSharedMemory) parser.addOperand(parser.operand(), I32);
  parseOutlinedName(parser, 'module');
  parseOutlinedName(parser, 'function');
  const attributions = parseAttributions(parser, false);
  parser.region([...indices, ...attributions.workgroup, ...attributions.private]);
  parser.optionalAttributes();
  const cluster = Number(hasClusters);
  parser.setOperandSegments([dependencyCount, 1, 1, 1, 1, 1, 1, cluster, cluster, cluster, Number(hasSharedMemory)]);
}

/** Reads `async [%token, ...]` and gives the number of dependencies. Unlike other ops, this one needs the keyword. */
function parseStream(parser: OpParser): number {
  const isAsync = acceptAsync(parser);
  const dependencies = parseDependencies(parser);
  if (isAsync) parser.addResults([asyncTokenType()]);
  else if (dependencies.length > 0) {
    const [{ name, focusStart, focusEnd }] = dependencies;
    parser.fail(
      `use of value '${name}' expects different type than prior uses: '<<NULL TYPE>>' vs '!gpu.async.token'`,
      {
        at: focusStart,
        end: focusEnd,
        hint: "Only a launch marked 'async' can wait for tokens.",
      },
    );
  } else if (parser.draft.boundResults > 0) {
    parser.failCustom("has a result only when marked 'async'", { at: parser.nameStart });
  }
  parser.addOperandsOfType(dependencies, asyncTokenType());
  return dependencies.length;
}

/** Reads `(%x, %y, %z) in (%size_x = %0, %size_y = %1, %size_z = %2)` into `indices`, and gives the operands. */
function parseLevel(parser: OpParser, level: Level, indices: Argument[]): Use[] {
  const parseIndex = (position: number): void => {
    const argument = parser.argument();
    argument.type = INDEX;
    if (position < indices.length) indices[position] = argument;
  };
  let id = level.ids;
  parser.delimited('(', () => parseIndex(id++), ' in operand list');
  parser.expectKeyword('in');
  parser.expect('(');
  const operands = [0, 1, 2].map((dimension) => {
    if (dimension > 0) parser.expect(',');
    parseIndex(level.sizes + dimension);
    parser.expect('=');
    return parser.operand();
  });
  parser.expect(')');
  return operands;
}

/** Reads `module(@name)` or `function(@name)`: what outlining will call the kernel, so nothing need have that name. */
function parseOutlinedName(parser: OpParser, keyword: string): void {
  if (!parser.acceptKeyword(keyword)) return;
  parser.expect('(');
  const at = parser.start;
  const name = parser.attribute();
  if (name.kind !== 'symbol-ref' || name.path.length > 1) failAttributeKind(parser, at, 'one @name');
  parser.addAttribute(keyword, name);
  parser.expect(')');
}

function verifyLaunch(verifier: Verifier): void {
  const { op } = verifier;
  const clusterDimensions = clusterSizes(op).length;
  if (clusterDimensions % 3 !== 0) verifier.fail('cluster size must be all present');
  const [body] = op.regions;
  if (body.blockCount === 0) verifier.fail('expected a non-empty body');
  const indexCount = indexArgumentCount(clusterDimensions > 0);
  const leastArguments = indexCount + workgroupAttributionCount(op);
  if (body.arguments.length < leastArguments) {
    verifier.fail('unexpected number of region arguments', {
      hint: `Expected at least ${leastArguments}, but found ${body.arguments.length}.`,
    });
  }
  verifyAttributions(verifier, indexCount);
  for (const block of body.blocks) {
    const last = verifier.lastOp(block);
    if (!last || !isForeignExit(last)) continue;
    verifier.failPlain("expected 'gpu.terminator' or a terminator with successors", {
      at: last,
      code: 'missing-terminator',
      notes: [{ at: op, message: "in 'gpu.launch' body region" }],
    });
  }
}

/** An op that is no terminator, or that names its parents as `gpu.terminator` does, answers for itself. */
function isForeignExit({ definition, successors }: Operation): boolean {
  if (successors.length > 0) return false;
  return (
    !definition || (definition.isTerminator && !definition.hasTrait('HasParent') && !definition.hasTrait('ParentOneOf'))
  );
}
