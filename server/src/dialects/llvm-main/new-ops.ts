/** The ops, types and attributes that main has added to gpu, acc and amdgpu. */
import { INDEX } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import {
  type Additions,
  borrowing,
  flagged,
  having,
  keywordsOf,
  type NewOp,
  newDefinition,
  newEnum,
  withKeyword,
  withTraits,
  withTypeOf,
} from './additions';
import { type Change, withParts } from './changes';
import { BARRIER_SCOPES } from './gpu';

const YIELD = 'acc.yield';

const ADDITIONS: Readonly<Record<string, () => Additions>> = {
  acc: accAdditions,
  amdgpu: amdgpuAdditions,
  gpu: gpuAdditions,
};
const built = new Map<string, Additions | undefined>();

export function additionsTo(dialect: string): Additions | undefined {
  if (!Object.hasOwn(ADDITIONS, dialect)) return undefined;
  if (!built.has(dialect)) built.set(dialect, ADDITIONS[dialect]());
  return built.get(dialect);
}

function gpuAdditions(): Additions {
  return {
    ops: {
      'gpu.ballot': ['predicate:i1 -> result:integer', '$predicate attr-dict `:` type($result)'],
      'gpu.initialize_named_barrier': [
        'member_count:i32 -> result:!gpu.named_barrier',
        '$member_count attr-dict `:` type($member_count) `->` type($result)',
      ],
    },
    types: [newDefinition('gpu.named_barrier')],
    attributes: [newDefinition('gpu.barrier_scope', keywordsOf(newEnum('gpu.BarrierScope', BARRIER_SCOPES.join(' '))))],
  };
}

function accAdditions(): Additions {
  const dimension = keywordsOf(newEnum('acc.ParDim', 'sequential thread_x thread_y thread_z block_x block_y block_z'));
  const operator = borrowing('acc.reduction.recipe', 'reductionOperator');
  const body = withParts({ regions: [{ name: 'region', summary: 'any region' }] });
  const yielding: Change[] = [
    body,
    withTraits('SingleBlock', 'SingleBlockImplicitTerminator'),
    withParts({ implicitTerminator: YIELD }),
  ];
  const bounds = '(`bounds` `(` $bounds^ `)`)?';
  const asFunction = 'attr-dict `:` functional-type(operands, results)';
  const knownBounds: Change = (spec) => ({
    ...spec,
    operands: spec.operands.map((group) =>
      group.name === 'bounds' ? { ...group, buildableType: '!acc.data_bounds_ty' } : group,
    ),
  });
  return {
    ops: {
      'acc.compute_region': [
        'launchArgs*:index inputArgs* stream?:!gpu.async.token -> results*',
        undefined,
        ...yielding,
        withTraits('IsIsolatedFromAbove', 'AffineScope'),
        having('origin', 'kernel_func_name', 'kernel_module_name'),
      ],
      'acc.gpu_shared_memory': [
        'dynamicSizes*:index -> result',
        `(\`(\` $dynamicSizes^ \`)\`)? ${asFunction}`,
        having('num_copies', 'static_upper_bound_bytes'),
      ],
      'acc.on_device': ['deviceType -> result:i1', '$deviceType attr-dict `:` type($deviceType) `->` type($result)'],
      'acc.par_width': ['launchArg?:index -> output:index', '($launchArg^)? attr-dict', having('par_dim')],
      'acc.predicate_region': ['', '$region attr-dict', body, withTraits('SingleBlock', 'NoTerminator')],
      'acc.private_local': ['privatized:!acc.private_type -> output', `$privatized ${asFunction}`],
      'acc.privatize': [
        'dynamicSizes*:index -> result:!acc.private_type',
        `(\`(\` $dynamicSizes^ \`)\`)? (\`par_dims\` \`(\` $par_dims^ \`)\`)? (\`[\` $par_dims^ \`]\`)? ${asFunction}`,
        having('par_dims'),
      ],
      'acc.reduction_accumulate': [
        'value memref',
        '$value `to` $memref $reductionOperator (`par_dims` `(` $par_dims^ `)`)? `:` type($value) `->` type($memref) attr-dict',
        operator,
        having('par_dims'),
      ],
      'acc.reduction_accumulate_array': [
        'memref bounds*',
        `$memref ${bounds} $reductionOperator (\`par_dims\` \`(\` $par_dims^ \`)\`)? \`:\` type($memref) attr-dict`,
        operator,
        knownBounds,
        having('par_dims'),
      ],
      'acc.reduction_combine': [
        'destMemref srcMemref',
        '$srcMemref `into` $destMemref $reductionOperator (`par_dims` `(` $par_dims^ `)`)? `:` type($destMemref) attr-dict',
        having('par_dims'),
        operator,
        withTypeOf('destMemref', 'srcMemref'),
      ],
      'acc.reduction_combine_region': [
        'destVar srcVar',
        '$srcVar `into` $destVar `:` type($srcVar) $region attr-dict',
        ...yielding,
        withTypeOf('srcVar', 'destVar'),
      ],
      'acc.reduction_init': [
        'var bounds* -> result',
        `$var ${bounds} $reductionOperator \`:\` type($result) $region attr-dict`,
        ...yielding,
        operator,
        knownBounds,
        withTypeOf('result', 'var'),
      ],
      'acc.unwrap_private': [
        'handle:!acc.private_type -> result',
        '$handle attr-dict `:` type($handle) `to` type($result)',
      ],
    },
    types: [newDefinition('acc.private_type', { kind: 'type', predicate: { kind: 'any' } })],
    attributes: [
      newDefinition('acc.gpu_block_redundant'),
      newDefinition('acc.par_dim', dimension),
      {
        ...newDefinition('acc.par_dims'),
        assemblyFormat: '`[` (`]`) : ($value^ `]`)?',
        parameters: [
          { name: 'value', value: { kind: 'array', element: dimension }, typeName: 'par_dims', optional: true },
        ],
      },
    ],
  };
}

function amdgpuAdditions(): Additions {
  const state = '!amdgpu.ds_barrier_state';
  const barrier = 'base:memref indices*:index';
  const element = '$base `[` $indices `]`';
  const product = '$sourceA `*` $sourceB `+` $destC';
  const productTypes = 'attr-dict `:` type($sourceA) `,` type($sourceB) `,` type($destC)';
  const accumulating = [withTypeOf('destC', 'destD'), flagged('unsignedA', 'unsignedB', 'clamp')];
  const field = (type: string): NewOp => [
    `state:${state} -> res:${type}`,
    '$state attr-dict `:` type($state) `->` type($res)',
  ];
  const hints = newEnum('amdgpu.LoadTemporalHint', 'RT NT HT LU NT_RT RT_NT NT_HT');
  const scopes = newEnum('amdgpu.Scope', 'WGP SE DEV SYS');
  return {
    ops: {
      'amdgpu.dot': ['sourceA:vector sourceB:vector destC -> destD', `${product} ${productTypes}`, ...accumulating],
      'amdgpu.ds_async_barrier_arrive': [barrier, `${element} attr-dict \`:\` type($base)`],
      'amdgpu.ds_barrier_arrive': [
        `${barrier} count:i64 -> out:${state}`,
        `${element} \`,\` $count attr-dict \`:\` type($base) \`,\` type($count) \`->\` type($out)`,
      ],
      'amdgpu.ds_barrier_init': [
        `${barrier} participants:i32`,
        `${element} \`,\` $participants attr-dict \`:\` type($base) \`,\` type($participants)`,
      ],
      'amdgpu.ds_barrier_poll_state': [
        `${barrier} -> out:${state}`,
        `${element} attr-dict \`:\` type($base) \`->\` type($out)`,
      ],
      'amdgpu.ds_barrier_state_init_count': field('i32'),
      'amdgpu.ds_barrier_state_pending_count': field('i32'),
      'amdgpu.ds_barrier_state_phase': field('i32'),
      'amdgpu.ds_barrier_state_phase_parity': field('i1'),
      'amdgpu.global_load_async_to_lds': [
        'src:memref srcIndices*:index dst:memref dstIndices*:index mask?:i1',
        '$src `[` $srcIndices `]` `,` $dst `[` $dstIndices `]` (`,` $mask^)? attr-dict `:` $transferType `,` type($src) `,` type($dst)',
        borrowing('amdgpu.gather_to_lds', 'transferType'),
      ],
      'amdgpu.global_prefetch': [
        'src:memref indices*:i64',
        '$src `[` $indices `]` $temporalHint $cacheScope attr-dict `:` type($src)',
        withKeyword('temporalHint', hints),
        withKeyword('cacheScope', scopes),
        flagged('speculative'),
      ],
      'amdgpu.global_transpose_load': [
        'src:memref srcIndices*:index -> result:vector',
        '$src `[` $srcIndices `]` attr-dict `:` type($src) `->` type($result)',
      ],
      'amdgpu.permlane_var': [
        'src selector:i32 -> result',
        '$src `,` $selector attr-dict `:` type($result)',
        withTypeOf('result', 'src'),
        having('cross', 'fetch_inactive', 'bound_ctrl'),
      ],
      'amdgpu.sparse_wmma': [
        'sourceA:vector sourceB:vector destC:vector sparseIdx -> destD',
        `custom<MNKDimensionList>($m, $n, $k) ${product} \`sparse\` \`(\` $sparseIdx \`:\` type($sparseIdx) \`)\` ${productTypes}`,
        ...accumulating,
        having('m', 'n', 'k'),
        flagged('reuseA', 'reuseB', 'wave64'),
      ],
    },
    // Left opaque, so that it may be the element of a memref.
    types: [{ ...newDefinition(state.slice(1)), customParser: true }],
    attributes: [
      newDefinition('amdgpu.cache_scope', keywordsOf(scopes)),
      newDefinition('amdgpu.load_temporal_hint', keywordsOf(hints)),
    ],
  };
}

export function registerNewOps(dialect: DialectBuilder): void {
  dialect.op('acc.compute_region', { parse: parseComputeRegion });
}

function parseComputeRegion(parser: OpParser): void {
  const bindings = (keyword: string) =>
    parser.acceptKeyword(keyword) ? (parser.optionalAssignments() ?? parser.fail("expected '('")) : [];
  const streams = parser.acceptKeyword('stream')
    ? parser.delimited('(', () => ({ use: parser.operand(), type: parser.colonType() }))
    : [];
  const widths = bindings('launch');
  const inputs = bindings('ins');
  const at = parser.start;
  const types = parser.accept(':') ? parser.delimited('(', () => parser.type()) : [];
  parser.addOperandsOfType(
    widths.map(({ operand }) => operand),
    INDEX,
  );
  parser.addOperands(
    inputs.map(({ operand }) => operand),
    types,
    at,
  );
  for (const { use, type } of streams) parser.addOperand(use, type);
  parser.addResults(parser.optionalArrowTypes());
  const entryArguments = [...widths, ...inputs].map(({ argument }) => argument);
  for (const [index, argument] of entryArguments.entries()) argument.type = parser.draft.operands[index].type;
  parser.ensureTerminator(parser.region(entryArguments), YIELD);
  if (parser.accept('<')) {
    parser.optionalAttributes();
    parser.expect('>');
  }
  parser.optionalAttributes();
  parser.setOperandSegments([widths.length, inputs.length, streams.length]);
}
