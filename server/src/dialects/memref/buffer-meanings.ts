/** What the memref ops do to buffers. A subview's meaning stands beside its verifier, whose rules it shares. */

import type { ViewMap } from '../../interfaces/memory';
import { heldType, symbolPathOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { DialectBuilder } from '../builder';
import {
  accesses,
  allElements,
  allocates,
  memorySpaceOf,
  oneElement,
  sameElements,
  views,
  withOperands,
} from '../common/buffer-meanings';
import { elementOfOperand, GIVES_INDEX } from '../common/inferred-types';
import { affineMapAttribute, hasFlag } from '../common/operands';
import { reassociationOf } from '../common/reshapes';
import { integerList, rankedTypeOf } from '../common/shaped';
import { sliceTermsOf } from '../common/slices';

export const ATOMIC_UPDATE = accesses({ buffer: 'memref', effect: 'update', elements: oneElement });

export function registerBufferMeanings(dialect: DialectBuilder): void {
  registerAllocations(dialect);
  registerViews(dialect);
  dialect.op('memref.load', {
    ...accesses({ buffer: 'memref', effect: 'read', elements: oneElement }),
    ...elementOfOperand('memref'),
  });
  dialect.op('memref.store', accesses({ buffer: 'memref', effect: 'write', stored: 'value', elements: oneElement }));
  dialect.op(['memref.atomic_rmw', 'memref.generic_atomic_rmw'], { ...ATOMIC_UPDATE, ...elementOfOperand('memref') });
  dialect.op(
    'memref.copy',
    accesses(
      { buffer: 'source', effect: 'read', elements: allElements },
      { buffer: 'target', effect: 'write', elements: allElements },
    ),
  );
  dialect.op(['memref.dim', 'memref.rank', 'memref.extract_aligned_pointer_as_index'], {
    readsDescriptorOnly: true,
    ...GIVES_INDEX,
  });
}

function registerAllocations(dialect: DialectBuilder): void {
  dialect.op('memref.alloc', allocates('heap'));
  dialect.op('memref.alloca', allocates('stack'));
  dialect.op('memref.dealloc', { deallocation: (op) => op.operands[0] });
  dialect.op('memref.realloc', { ...allocates('heap'), deallocation: (op) => op.operands[0] });
  dialect.op('memref.get_global', { globalAddress: (op) => symbolPathOf(op.attribute('name')) });
  dialect.op('memref.global', {
    allocations(op) {
      const type = heldType(op.attribute('type'));
      if (!type) return [];
      // `uninitialized` is a unit attribute. With no value at all, another module defines the global.
      const isInitialized = op.attribute('initial_value')?.kind !== 'unit';
      return [{ type, kind: 'global', space: memorySpaceOf(type), isInitialized, isConstant: hasFlag(op, 'constant') }];
    },
  });
}

function registerViews(dialect: DialectBuilder): void {
  const register = (name: string, map: (op: Operation) => ViewMap | undefined, isPartial = false): void =>
    dialect.op(
      `memref.${name}`,
      views(map, () => ({ isPartial })),
    );
  for (const name of ['cast', 'memory_space_cast', 'assume_alignment']) register(name, sameElements);
  // It had no result then.
  dialect.releases(0, 20).op('memref.assume_alignment', { readsDescriptorOnly: true });
  register('reshape', contiguous);
  register('view', contiguous, true);
  register('expand_shape', expansion);
  register('collapse_shape', (op) => ({ kind: 'collapse', groups: reassociationOf(op) }));
  register('transpose', permutation);
  register('reinterpret_cast', reinterpretation, true);
  register('extract_strided_metadata', () => ({ kind: 'strided', offset: 0n, sizes: [], strides: [] }), true);
}

function contiguous(op: Operation): ViewMap {
  const sizes = withOperands(rankedTypeOf(op.results[0]).shape, op.operandGroup('sizes'));
  return { kind: 'contiguous', byteShift: op.optionalOperand('byte_shift') ?? 0n, sizes };
}

function expansion(op: Operation): ViewMap {
  const shape = hasFlag(op, 'static_output_shape')
    ? integerList(op, 'static_output_shape')
    : rankedTypeOf(op.results[0]).shape;
  return {
    kind: 'expansion',
    groups: reassociationOf(op),
    sizes: withOperands(shape, op.operandGroup('output_shape')),
  };
}

function permutation(op: Operation): ViewMap | undefined {
  const { results } = affineMapAttribute(op, 'permutation');
  const dimensions = results.flatMap((result) => (result.kind === 'dimension' ? [result.position] : []));
  return dimensions.length === results.length ? { kind: 'permutation', dimensions } : undefined;
}

function reinterpretation(op: Operation): ViewMap | undefined {
  const slice = sliceTermsOf(op);
  if (slice?.offsets.length !== 1) return undefined;
  return { kind: 'strided', offset: slice.offsets[0], sizes: slice.sizes, strides: slice.strides };
}
