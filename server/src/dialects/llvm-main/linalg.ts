/** What has changed in linalg: `pack` and `unpack` take buffers, and `elementwise` has more kinds. */
import type { ValueSpec } from '../../ods/schema';
import type { Change, OpChanges } from './changes';

const TENSOR_OR_BUFFER: ValueSpec['constraint'] = {
  predicate: {
    kind: 'or',
    of: [
      { kind: 'builtinType', name: 'memref' },
      { kind: 'builtinType', name: 'tensor' },
    ],
  },
  summary: 'memref of any type values or ranked tensor of any type values',
};

/** On buffers there is no result. */
const onBuffersToo: Change = (spec) => ({
  ...spec,
  operands: spec.operands.map((operand) =>
    operand.arity === 'one' ? { name: operand.name, arity: 'one', constraint: TENSOR_OR_BUFFER } : operand,
  ),
  results: spec.results.map((result) => ({ ...result, arity: 'optional' })),
  predicateTraits: [],
});

export const LINALG_CHANGES: readonly OpChanges[] = [[/^linalg\.(?:un)?pack$/, onBuffersToo]];
