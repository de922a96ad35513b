/** Rules about the options of single transforms and matchers: sizes, permutations and flags that exclude each other. */
import { elementsOf, integerOf, integersOf, stringOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType, quoteType } from '../../ir/print';
import { attributesDiffer, differ } from '../../ir/type-queries';
import { DYNAMIC } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { forbid, groupSize, rules } from '../common/requirements';
import { isNoneOf, kindsDiffer, OP_HANDLE, PARAMETER, VALUE_HANDLE } from './handles';

/** The ops whose target is a handle to one kind of op. */
const TARGETS = {
  'bufferization.empty_tensor_to_alloc_tensor': 'tensor.empty',
  'loop.peel': 'scf.for',
  'loop.pipeline': 'scf.for',
  'memref.alloca_to_global': 'memref.alloca',
  'memref.multibuffer': 'memref.alloc',
  'structured.lower_pack': 'linalg.pack',
  'structured.lower_unpack': 'linalg.unpack',
};

const list = (op: Operation, name: string): readonly number[] => integersOf(op.attribute(name)) ?? [];
const countFlags = (op: Operation, ...names: string[]): number => names.filter((name) => hasFlag(op, name)).length;
const isPermutation = (values: readonly number[]): boolean =>
  values.toSorted((a, b) => a - b).every((value, index) => value === index);

export function registerOptions(dialect: DialectBuilder): void {
  const op = (names: string, ...each: Verify[]): void =>
    dialect.op(
      names.split(' ').map((name) => `transform.${name}`),
      rules(...each),
    );
  const permutation =
    (name: string): Verify =>
    (verifier) => {
      const values = list(verifier.op, name);
      if (!isPermutation(values)) verifier.fail(`expects ${name} to be a permutation, found ${values.join(', ')}`);
    };
  const validPermutation = (name: string): Verify =>
    forbid((op) => !isPermutation(list(op, name)), `"${name}" is not a valid permutation`);
  const oneOf = (name: string, values: readonly string[], message: string): Verify =>
    forbid((op) => !values.includes(stringOf(op.attribute(name)) ?? values[0]), message);

  for (const [name, target] of Object.entries(TARGETS)) {
    op(name, (verifier) => {
      const { type } = verifier.op.operands[0];
      if ((/^!transform\.op<"([\w.]+)">$/.exec(printType(type))?.[1] ?? target) === target) return;
      verifier.fail(`operand #0 must be Transform IR handle to ${target} operations, but got ${quoteType(type)}`, {
        code: 'type-constraint',
      });
    });
  }
  dialect.trait(
    'ParamProducerTransformOpTrait',
    forbid(
      ({ results }) => results.some(({ type }) => isNoneOf(type, PARAMETER)),
      `ParamProducerTransformOpTrait attached to this op expects result types to implement ${PARAMETER}`,
    ),
  );
  dialect.trait('StructuredOpPredicateOpTrait', (verifier) => {
    const parent = verifier.parent();
    if (parent.name !== 'transform.match.structured')
      verifier.fail("expects parent op to be 'transform.match.structured'");
    const [subject] = parent.regions[0].arguments;
    if (subject && verifier.value(verifier.op.operands[0]) !== subject)
      verifier.fail('expected predicate to apply to the surrounding structured op');
  });

  op('get_operand get_result', positions('raw_position_list'));
  op(
    'split_handle',
    forbid(
      (op) => (integerOf(op.attribute('overflow_result')) ?? -1) >= op.results.length,
      'overflow_result is not a valid result index',
    ),
    forbid(
      (op) => op.results.some(({ type }) => kindsDiffer(type, op.operands[0].type)),
      'expects result types to implement the same transform interface as the operand type',
    ),
  );
  op('num_associations', (verifier) => {
    const held = /^!transform\.param<([su]?i\d+)>$/.exec(printType(verifier.op.results[0].type))?.[1] ?? 'i64';
    if (held !== 'i64')
      verifier.failPlain(
        `expected the type of the parameter attribute ('i64') to match the parameter type ('${held}')`,
      );
  });
  op(
    'tune.knob',
    forbid((op) => {
      const selected = op.attribute('selected');
      return selected && elementsOf(op.attribute('options'))?.every((option) => attributesDiffer(option, selected));
    }, 'provided `selected` attribute is not an element of `options` array of attributes'),
  );
  op(
    'gpu.map_forall_to_blocks',
    forbid((op) => ![0, 3].includes(list(op, 'grid_dims').length), 'transform requires empty or size-3 grid_dims'),
  );
  op('affine.simplify_bounded_affine_ops', (verifier) => {
    const expected = groupSize(verifier.op, 'bounded_values');
    for (const side of ['lower', 'upper']) {
      const found = list(verifier.op, `${side}_bounds`).length;
      if (found !== expected)
        verifier.fail(`incorrect number of ${side} bounds, expected ${expected} but found ${found}`);
    }
  });

  op(
    'match.structured.body',
    forbid(
      (op) => countFlags(op, 'reduction_position', 'passthrough', 'elementwise', 'contraction') > 1,
      'only one of {"reduction_position", "passthrough", "elementwise", "contraction"} is allowed',
    ),
    forbid(
      (op) => (elementsOf(op.attribute('contraction'))?.length ?? 2) !== 2,
      'expects "contraction" to contain two elements',
    ),
  );
  op(
    'match.structured.dim',
    forbid(
      (op) => countFlags(op, 'parallel', 'reduction') > 1,
      'cannot request the same dimension to be both parallel and reduction',
    ),
    positions('raw_dim_list'),
  );
  op(
    'match.structured.input match.structured.init',
    forbid(
      (op) => countFlags(op, 'permutation', 'projected_permutation') > 1,
      '"permutation" and "projected_permutation" are mutually exclusive',
    ),
    forbid(
      (op) => list(op, 'raw_position_list').length > 1 && op.results.length > 0,
      'cannot bind multiple inputs/inits to the same value',
    ),
    positions('raw_position_list'),
  );
  op(
    'match.structured.result',
    forbid(
      (op) => isNoneOf(op.results[0].type, countFlags(op, 'any', 'single') > 0 ? OP_HANDLE : VALUE_HANDLE),
      'expects either the any/single keyword or the type value handle result type',
    ),
    forbid((op) => countFlags(op, 'any', 'single') > 1, "'any' and 'single' are mutually exclusive"),
  );

  const copies = ['bufferization.materialize_in_destination', 'linalg.copy'];
  op(
    'structured.bufferize_to_allocation',
    oneOf('memcpy_op', [...copies, 'memref.copy'], 'unsupported memcpy op'),
    oneOf('alloc_op', ['memref.alloc', 'memref.alloca'], 'unsupported alloc op'),
  );
  op(
    'structured.interchange',
    forbid(
      (op) => list(op, 'iterator_interchange').some((value) => value < 0),
      "attribute 'iterator_interchange' failed to satisfy constraint: i64 dense array attribute whose value is non-negative",
    ),
    permutation('iterator_interchange'),
  );
  op('structured.hoist_pad structured.hoist_pad.build_packing_loop_nest', permutation('transpose'));
  op(
    'structured.multitile_sizes structured.continuous_tile_sizes',
    forbid(
      ({ results }) => results.some(({ type }) => differ(type, results[0].type)),
      'expects all results type to be the same',
    ),
  );
  op(
    'structured.pack_greedily',
    validPermutation('matmul_inner_dims_order'),
    forbid(
      (op) =>
        list(op, 'matmul_padded_sizes_next_multiple_of').some(
          (multiple, index) => multiple && list(op, 'static_matmul_packed_sizes')[index],
        ),
      'at most one of the packed_size and the padded_sizes_next_multiple_of can be nonzero for the matmul strategy',
    ),
  );
  op(
    'structured.pack_transpose',
    validPermutation('inner_perm'),
    validPermutation('outer_perm'),
    forbid(
      (op) => list(op, 'inner_perm').length + list(op, 'outer_perm').length === 0,
      ' at least one of "inner_perm" or "outer_perm" must be specified',
    ),
  );
  op('structured.pad', verifyPad, oneOf('copy_back_op', [...copies, 'none'], 'invalid copy_back_op'));
  op(
    'structured.split',
    forbid(
      (op) => (integerOf(op.attribute('static_chunk_sizes')) === DYNAMIC) !== op.operands.length > 1,
      'expects either a dynamic or a static split point to be provided',
    ),
  );
  op('structured.fuse', verifyFuse);
  op('structured.tile_using_for', (verifier) => {
    const [expected, found] = [
      list(verifier.op, 'static_sizes').filter(Boolean).length,
      verifier.op.results.length - 1,
    ];
    if (expected !== found)
      verifier.fail(`expected number of loops to tile (${expected}) to match number of \`loops\` results (${found})`);
  });
  op('structured.tile_using_forall', (verifier) => {
    const ways = ['num_threads', 'tile_sizes'].map((name) => {
      const count = Math.min(list(verifier.op, `static_${name}`).length, 1) + groupSize(verifier.op, `packed_${name}`);
      return count > 1 ? verifier.fail(`${name} and packed_${name} are mutually exclusive`) : count;
    });
    if (!ways.includes(1)) verifier.fail('either (packed_)num_threads or (packed_)tile_sizes must be specified');
  });
}

function positions(name: string): Verify {
  return (verifier) => {
    const values = list(verifier.op, name);
    if (hasFlag(verifier.op, 'is_all')) {
      if (hasFlag(verifier.op, 'is_inverted'))
        verifier.fail("cannot request both 'all' and 'inverted' values in the list");
      if (values.length > 0) verifier.fail("cannot both request 'all' and specific values in the list");
    } else if (values.length === 0) verifier.fail("must request specific values in the list if 'all' is not specified");
    // Upstream compares neighbours only.
    if (values.some((value, index) => value === values[index + 1]))
      verifier.fail('expected the listed values to be unique');
  };
}

function verifyPad(verifier: Verifier): void {
  const expect = (holds: boolean, rule: string, values: readonly number[]): void => {
    if (!holds) verifier.fail(`expects ${rule}, found [${values.join(', ')}]`);
  };
  const [flags, dimensions, multiples] = ['nofold_flags', 'padding_dimensions', 'static_pad_to_multiple_of'].map(
    (name) => list(verifier.op, name),
  );
  expect(
    flags.every((flag) => flag === 0 || flag === 1),
    'nofold_flags to contain booleans (0/1)',
    flags,
  );
  expect(
    dimensions.every((dimension) => dimension >= 0),
    'padding_dimensions to contain positive integers',
    dimensions,
  );
  if (multiples.length > 0 && multiples.length !== dimensions.length)
    verifier.fail('expects as many multiples as padding_dimensions');
  for (const transpose of elementsOf(verifier.op.attribute('transpose_paddings')) ?? []) {
    const values = integersOf(transpose) ?? [];
    expect(isPermutation(values), 'transpose_paddings to be a permutation', values);
  }
}

function verifyFuse(verifier: Verifier): void {
  const { op } = verifier;
  const sizes = list(op, 'static_tile_sizes');
  const interchange = list(op, 'static_tile_interchange');
  if (interchange.length > sizes.length)
    verifier.fail(`interchange length exceeds iteration space dimensions (${sizes.length}), found `);
  const seen = new Set<number>();
  for (const value of interchange.filter((each) => each !== DYNAMIC)) {
    if (value < 0 || value >= sizes.length)
      verifier.fail(`expects interchange values to be in range [0, ${sizes.length}), found: ${value}`);
    if (seen.has(value)) verifier.fail(`found duplicate interchange value: ${value}`);
    seen.add(value);
  }
  const loops = hasFlag(op, 'use_forall') ? 1 : sizes.filter(Boolean).length;
  // The sizes used to be an attribute.
  const since = hasFlag(op, 'tile_sizes') ? 22 : undefined;
  if (loops !== op.results.length - 1) verifier.fail(`expects ${loops} loop results`, { since });
}
