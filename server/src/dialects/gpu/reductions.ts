/** `gpu.all_reduce` and `gpu.subgroup_reduce`. */
import { integerOf, stringOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import type { Region } from '../../ir/region';
import { differ, elementTypeOrSelf, isOpaque } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Rules } from '../../semantics/rules';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import { enumAttribute } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerReductions(dialect: DialectBuilder): void {
  dialect.directive('AllReduceOperation', parseReductionKind);
  dialect.releases(13, 17).op('gpu.all_reduce', { verify: (verifier) => verifyAllReduce(verifier, verifyBitwiseKind) });
  dialect
    .releases(13, 17)
    .op('gpu.subgroup_reduce', { verify: (verifier) => verifyBitwiseKind(verifier, verifier.op.results[0].type) });
  dialect.releases(13, 14).op('gpu.all_reduce', { verify: verifyAllReduceBeforeBody });
  dialect.releases(19).op('gpu.all_reduce', { verify: (verifier) => verifyAllReduce(verifier, verifyKind) });
  dialect.releases(19).op('gpu.subgroup_reduce', { verify: verifySubgroupReduce });
}

/** Of a 32-bit integer, read as unsigned. */
export const isPowerOfTwo = (value: number): boolean => value !== 0 && (value & (value - 1)) === 0;

const KIND_ATTRIBUTE = 'gpu.all_reduce_op';
const FLOAT_KINDS = ['minnumf', 'maxnumf', 'minimumf', 'maximumf'];
const BITWISE_KINDS = ['and', 'or', 'xor'];
const INTEGER_KINDS = ['minsi', 'minui', 'maxsi', 'maxui', ...BITWISE_KINDS];

function parseReductionKind(parser: OpParser, kind: Slot): void {
  if (!parser.is('identifier')) return;
  const { language } = parser;
  const cases = (language as Rules).table('gpu')?.attribute(KIND_ATTRIBUTE)?.enum?.cases ?? [];
  const keywords = cases.map(({ keyword }) => keyword);
  const keyword = parser.optionalKeyword(keywords);
  if (keyword === undefined) {
    // MLIR reports this at the token after the keyword.
    parser.advance();
    parser.failCustom('invalid op kind', { hint: `Expected one of: ${keywords.join(', ')}.` });
  }
  kind.attribute = enumAttribute(language, KIND_ATTRIBUTE, keyword);
}

function verifyAllReduce(verifier: Verifier, verifyNamedKind: typeof verifyKind): void {
  const { op } = verifier;
  const [body] = op.regions;
  const hasBody = body.blockCount > 0;
  if (hasBody === (op.attribute('op') !== undefined)) {
    verifier.failPlain('expected either an op attribute or a non-empty body');
  }
  if (hasBody) verifyCombiner(verifier, body, op.results[0].type);
  else verifyNamedKind(verifier, op.results[0].type);
}

/** For the releases that verify an op before its blocks, and so miss the yield before they miss a terminator. */
function verifyAllReduceBeforeBody(verifier: Verifier): void {
  verifyAllReduce(verifier, verifyBitwiseKind);
  const { blocks } = verifier.op.regions[0];
  if (blocks.length > 0 && blocks.every((block) => verifier.lastOp(block)?.name !== 'gpu.yield'))
    failMissingYield(verifier);
}

function failMissingYield(verifier: Verifier): never {
  verifier.failPlain('expected gpu.yield op in region', { code: 'missing-terminator' });
}

/** The body of a `gpu.all_reduce` combines two values of `type` into one. */
function verifyCombiner(verifier: Verifier, body: Region, type: Type): void {
  const mismatch = (found: Type): ReportOptions => ({
    code: 'signature-mismatch',
    hint: `Expected ${quoteType(type)}, but found ${quoteType(found)}.`,
  });
  if (body.arguments.length !== 2) verifier.failPlain('expected two region arguments', { code: 'signature-mismatch' });
  for (const argument of body.arguments) {
    if (differ(argument.type, type)) verifier.failPlain('incorrect region argument type', mismatch(argument.type));
  }
  let hasYield = false;
  for (const block of body.blocks) {
    const last = verifier.lastOp(block);
    // A block with no terminator has its own error.
    if (!last || last.definition?.isTerminator === false) return;
    if (last.name !== 'gpu.yield') continue;
    if (last.operands.length !== 1)
      verifier.failPlain('expected one gpu.yield operand', { code: 'signature-mismatch' });
    const [yielded] = last.operands;
    if (differ(yielded.type, type)) verifier.failPlain('incorrect gpu.yield type', mismatch(yielded.type));
    hasYield = true;
  }
  if (!hasYield) failMissingYield(verifier);
}

/** For the releases whose `min` and `max` serve every type. */
function verifyBitwiseKind(verifier: Verifier, type: Type): void {
  const { op } = verifier;
  const kind = stringOf(op.attribute('op')) ?? op.enumKeyword('op') ?? '';
  if (!BITWISE_KINDS.includes(kind) || type.kind === 'integer' || isOpaque(type)) return;
  verifier.failPlain(`\`${kind}\` accumulator is only compatible with Integer type`, {
    code: 'type-constraint',
    hint: `The type is ${quoteType(type)}.`,
  });
}

function verifyKind(verifier: Verifier, type: Type): void {
  const kind = verifier.op.enumKeyword('op') ?? '';
  const element = elementTypeOrSelf(type);
  const needed = FLOAT_KINDS.includes(kind) ? 'float' : INTEGER_KINDS.includes(kind) ? 'integer' : element.kind;
  if (needed === element.kind || isOpaque(element)) return;
  verifier.failPlain(`\`${kind}\` reduction operation is not compatible with type ${quoteType(type)}`, {
    code: 'type-constraint',
    hint: `It reduces ${needed}s only.`,
  });
}

function verifySubgroupReduce(verifier: Verifier): void {
  const { op } = verifier;
  const { type } = op.results[0];
  if (type.kind === 'vector' && type.scalable.includes(true)) {
    verifier.fail('is not compatible with scalable vector types', { code: 'type-constraint' });
  }
  verifyKind(verifier, type);
  const size = integerOf(op.attribute('cluster_size'));
  const stride = integerOf(op.attribute('cluster_stride')) ?? 1;
  if (size !== undefined) verifyPowerOfTwo(verifier, 'size', size);
  else if (stride !== 1) verifier.fail('cluster stride can only be specified if cluster size is specified');
  verifyPowerOfTwo(verifier, 'stride', stride);
}

function verifyPowerOfTwo(verifier: Verifier, name: string, value: number): void {
  if (isPowerOfTwo(value)) return;
  verifier.fail(`cluster ${name} ${value >>> 0} is not a power of two`, { code: 'invalid-attribute' });
}
