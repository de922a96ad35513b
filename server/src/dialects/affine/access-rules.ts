/** What affine loads, stores, prefetches and DMA transfers must satisfy. */
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { affineMapAttribute, memRefOperand } from '../common/operands';
import { inputCount } from './inputs';
import { FIRST_VALIDITY_RELEASE, isValidDimension, verifyInputs } from './operand-validity';

export function registerAccessRules(dialect: DialectBuilder): void {
  const current = dialect.releases(FIRST_VALIDITY_RELEASE);
  const register = (name: string, verify: Verify): void => {
    dialect.op(name, { verify });
    current.op(name, {
      verify(verifier) {
        verify(verifier);
        verifyInputs(verifier, verifier.op.operandGroup('indices'), affineMapAttribute(verifier.op, 'map').dimensions);
      },
    });
  };
  register('affine.load', verifyLoad);
  register('affine.store', verifyStore);
  register('affine.vector_load', (verifier) => verifyVectorAccess(verifier, verifier.op.results[0].type));
  register('affine.vector_store', (verifier) => verifyVectorAccess(verifier, verifier.op.operands[0].type));
  current.op('affine.prefetch', { verify: verifyPrefetch });
  current.op('affine.dma_start', { verify: verifyDmaStart });
  current.op('affine.dma_wait', { verify: verifyDmaWait });
}

function verifyLoad(verifier: Verifier): void {
  if (isNoElement(verifier, verifier.op.results[0].type))
    verifier.fail('result type must match element type of memref');
  verifySubscripts(verifier);
}

function verifyStore(verifier: Verifier): void {
  if (isNoElement(verifier, verifier.op.operands[0].type)) {
    verifier.fail('value to store must have the same type as memref element type');
  }
  verifySubscripts(verifier);
}

function verifyVectorAccess(verifier: Verifier, moved: Type): void {
  verifySubscripts(verifier);
  if (moved.kind === 'vector' && isNoElement(verifier, moved.element)) {
    verifier.fail('requires memref and vector types of the same elemental type');
  }
}

const isNoElement = ({ op }: Verifier, type: Type): boolean => differ(type, memRefOperand(op, 'memref').element);

function verifySubscripts(verifier: Verifier): void {
  const map = affineMapAttribute(verifier.op, 'map');
  const indices = verifier.op.operandGroup('indices');
  verifyRank(verifier, map.results.length, 'affine map num results must equal memref rank');
  if (inputCount(map) !== indices.length) verifier.fail('expects as many subscripts as affine map inputs');
}

function verifyRank(verifier: Verifier, subscripts: number, message: string): void {
  const rank = memRefOperand(verifier.op, 'memref').shape?.length ?? notUnderstood();
  if (subscripts !== rank)
    verifier.fail(message, { hint: `The memref has rank ${rank}, and the op gives ${subscripts}.` });
}

function verifyPrefetch(verifier: Verifier): void {
  const map = affineMapAttribute(verifier.op, 'map');
  const indices = verifier.op.operandGroup('indices');
  verifyRank(verifier, map.results.length, 'affine.prefetch affine map num results must equal memref rank');
  if (inputCount(map) !== indices.length) verifier.fail('too few operands');
  verifyIndices(verifier, indices, 'index');
}

/** The operands are three memrefs, each followed by its indices, then a count and perhaps two more for a stride. */
function verifyDmaStart(verifier: Verifier): void {
  const { op } = verifier;
  let next = 0;
  const accesses = Object.entries({ src: 'source', dst: 'destination', tag: 'tag' }).map(([prefix, name]) => {
    verifyDmaMemRef(verifier, op.operands[next], name);
    const first = next + 1;
    next = first + inputCount(affineMapAttribute(op, `${prefix}_map`));
    return { prefix, indices: op.operands.slice(first, next) };
  });
  if (![1, 3].includes(op.operands.length - next)) verifier.fail('incorrect number of operands');
  for (const { prefix, indices } of accesses) verifyIndices(verifier, indices, `${prefix} index`);
}

function verifyDmaWait(verifier: Verifier): void {
  const [tag, ...rest] = verifier.op.operands;
  verifyDmaMemRef(verifier, tag, 'tag');
  verifyIndices(verifier, rest.slice(0, inputCount(affineMapAttribute(verifier.op, 'tag_map'))), 'index');
}

function verifyDmaMemRef(verifier: Verifier, use: Use | undefined, name: string): void {
  const { type } = use ?? notUnderstood();
  if (type.kind !== 'memref' || !type.shape) verifier.fail(`expected DMA ${name} to be of memref type`);
}

function verifyIndices(verifier: Verifier, indices: readonly Use[], name: string): void {
  for (const use of indices) {
    if (use.type.kind !== 'index')
      verifier.fail(`${name} to ${verifier.op.name.slice('affine.'.length)} must have 'index' type`);
    if (!isValidDimension(verifier, use)) verifier.fail(`${name} must be a valid dimension or symbol identifier`);
  }
}
