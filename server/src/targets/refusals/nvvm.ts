/** What `convert-gpu-to-nvvm` refuses, other than matrix ops. */
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printAttribute, quoteType } from '../../ir/print';
import { bitWidth, elementTypeOrSelf, isOpaque } from '../../ir/type-queries';
import { I32, type Type } from '../../ir/types';
import { ifKept } from './dead-code';
import type { Meeting, Refusal } from './refusal';

const pass = 'convert-gpu-to-nvvm';
const releases = [19] as const;

const NO_PATTERN: readonly (readonly [ops: string, hint: string])[] = [
  ['gpu.subgroup_id', 'Divide the linear thread id by 32.'],
  ['gpu.num_subgroups', 'Divide the number of threads in a block by 32, rounding up.'],
  ['gpu.subgroup_size', 'Use the constant 32, the size of a warp.'],
  ['gpu.subgroup_broadcast', "Use 'gpu.shuffle idx' with the lane to read."],
  ['gpu.rotate', "Use 'gpu.shuffle idx' with the lane (lane + offset) mod width."],
  [
    'gpu.alloc gpu.dealloc gpu.memcpy gpu.memset gpu.host_register gpu.host_unregister',
    "Only host code can do this. Move it out of the kernel, or use the ops of the 'memref' dialect.",
  ],
  ['gpu.warp_execute_on_lane_0', "Distribute it first, or write an 'scf.if' on 'gpu.lane_id'."],
  [
    'gpu.subgroup_mma_extract_thread_local gpu.subgroup_mma_insert_thread_local',
    "Store the matrix to workgroup memory and reach the element there, or use 'gpu.subgroup_mma_elementwise'.",
  ],
];

/** The pass forbids these so that libdevice is called, but has patterns only for the `math` ops. */
const FORBIDDEN_INTRINSICS: readonly (readonly [since: number, names: string])[] = [
  [19, 'ceil cos exp exp2 fabs floor log log10 log2 pow sin sqrt'],
  [21, 'copysign round roundeven'],
  [22, 'sincos'],
];

/** The `math` ops that are not named as their intrinsics are. */
const MATH_NAMES: Readonly<Record<string, string | undefined>> = { fabs: 'absf', pow: 'powf' };

interface Left {
  readonly since: number;
  readonly ops: string;
  readonly what?: (op: Operation, meeting: Meeting) => string | false;
  readonly survives?: readonly string[];
  /** The pass that lowers them, which is the hint where there is no other. */
  readonly before?: string;
  readonly hint?: string;
}

/** The transfers that `convert-vector-to-scf` does not turn into loops over scalars. */
function movesPartOfRow(op: Operation): boolean {
  const types = [...op.operands, ...op.results].map(({ type }) => type);
  const vector = types.find((type) => type.kind === 'vector');
  const memref = types.find((type) => type.kind === 'memref');
  const map = op.attribute('permutation_map');
  const isLastDimension = map !== undefined && /(d\d+)\) -> \(\1\)>$/.test(printAttribute(map));
  return vector?.shape.length === 1 && memref !== undefined && !memref.layout && isLastDimension;
}

/** A loop that writes nothing is dead code, and canonicalization may unwrap one. */
function loopThatStays(op: Operation, { reader, earlier, later }: Meeting): string | false {
  if ([...earlier, ...later].some(({ name }) => name === 'canonicalize')) return false;
  for (const region of op.regions) for (const { name } of reader.walk(region)) if (name.endsWith('.store')) return '';
  return false;
}

/** Ops of other dialects that the pass leaves in the kernel, where translation to LLVM IR then fails on them. */
const LEFT: readonly Left[] = [
  { since: 19, ops: 'math.ipowi', before: 'convert-math-to-funcs' },
  {
    since: 22,
    ops: 'math.clampf math.isnormal',
    before: 'math-expand-ops',
    hint: "Write it with the comparisons, minimum and maximum of the 'arith' dialect.",
  },
  {
    since: 19,
    ops: 'arith.extf arith.truncf',
    what: ({ operands, results }) => {
      const narrow = [...operands, ...results]
        .map(({ type }) => elementTypeOrSelf(type))
        .find((type) => type.kind === 'float' && type.width <= 8);
      return narrow !== undefined && `with ${quoteType(narrow)}`;
    },
    survives: ['convert-arith-to-llvm'],
    before: 'arith-expand',
    hint: "LLVM has no floats of 8 bits or fewer. Convert with an 'nvvm.convert' op, or work on the bits.",
  },
  {
    since: 19,
    ops: 'complex.exp complex.log complex.pow complex.sqrt complex.sin complex.cos complex.tan complex.tanh',
    before: 'convert-complex-to-standard',
  },
  { since: 19, ops: 'linalg.generic linalg.fill linalg.copy linalg.matmul', before: 'convert-linalg-to-loops' },
  { since: 22, ops: 'vector.contract vector.outerproduct', before: 'convert-vector-to-llvm' },
  {
    since: 22,
    ops: 'vector.transfer_read vector.transfer_write',
    what: (op) => movesPartOfRow(op) && '',
    survives: ['convert-vector-to-scf'],
    before: 'convert-vector-to-llvm',
    hint: "Run 'convert-vector-to-llvm' first, or use 'vector.load' and 'vector.store'.",
  },
  { since: 19, ops: 'scf.for scf.while scf.parallel scf.forall', what: loopThatStays, before: 'convert-scf-to-cf' },
  { since: 19, ops: 'affine.for affine.parallel', what: loopThatStays, before: 'lower-affine' },
];

const REDUX_KINDS = ['add', 'and', 'or', 'xor', 'minsi', 'maxsi'];

/** `shfl.sync` moves 32 bits, and the pass splits a value of 64 in two. */
const unshuffledType = (type: Type): string | false =>
  !isOpaque(type) && ![32, 64].includes(bitWidth(type) ?? 0) && `of type ${quoteType(type)}`;

/** Any pass that folds marks a reduction at the top of a `gpu.launch` as uniform, until that is outlined. */
const isUniform = (op: Operation, { earlier }: Meeting): boolean =>
  op.attribute('uniform') !== undefined ||
  (op.parent?.name === 'gpu.launch' && earlier[0]?.name !== 'gpu-kernel-outlining');

function refusedReduction(op: Operation, meeting: Meeting): string | false {
  const clusterSize = integerOf(op.attribute('cluster_size'));
  if (clusterSize === 1) return false;
  if (!['true', '1'].includes(meeting.pass.options['has-redux'] ?? '')) return "without its 'has-redux' option";
  if (clusterSize !== undefined) return 'over clusters';
  if (!isUniform(op, meeting)) return "without 'uniform'";
  const { type } = op.operands[0];
  if (type !== I32 && !isOpaque(type)) return `of type ${quoteType(type)}`;
  const kind = op.enumKeyword('op');
  return kind !== undefined && !REDUX_KINDS.includes(kind) && `of kind '${kind}'`;
}

const tooEarly = (earlyPass: string, ops: readonly string[]): Refusal => ({
  pass: earlyPass,
  releases,
  ops,
  what: ifKept(
    (op, { earlier, later, reader }) =>
      later.some(({ name }) => name === pass) &&
      !earlier.some(({ name }) => name === pass) &&
      // With constant operands it is folded away.
      op.operands.some((use) => !reader.definingOp(use)?.definition?.hasTrait('ConstantLike')) &&
      `to anything that the later '${pass}' takes`,
  ),
  hint: `Run '${pass}' first, which calls libdevice for it.`,
});

export const NVVM_REFUSALS: readonly Refusal[] = [
  ...NO_PATTERN.map(([ops, hint]) => ({ pass, releases, ops: ops.split(' '), what: ifKept(() => ''), hint })),
  {
    pass,
    releases,
    ops: ['gpu.shuffle'],
    what: ifKept((op) => unshuffledType(op.operands[0].type)),
    hint: 'It shuffles scalars of 32 or 64 bits. Extend or bitcast the value to i32, and a long vector piece by piece.',
  },
  {
    pass,
    releases,
    ops: ['gpu.all_reduce'],
    what: (op) => unshuffledType(op.operands[0].type),
    hint: 'It reduces with shuffles, which take 32 or 64 bits. Extend the value first, and truncate the result.',
  },
  {
    pass,
    releases,
    ops: ['gpu.all_reduce'],
    what: (op, meeting) => !isUniform(op, meeting) && "without 'uniform'",
    hint: "Write 'uniform' if all threads of the block reach it together. Otherwise move it to where they do.",
  },
  {
    pass,
    releases,
    ops: ['gpu.all_reduce'],
    what: (_, { reader }) =>
      !reader.enclosing(({ name }) => name === 'gpu.func' || name === 'gpu.launch') && "outside a 'gpu.func'",
    hint: "It needs the workgroup memory of a 'gpu.func'. Inline this function into the kernel.",
  },
  {
    pass,
    releases,
    ops: ['gpu.subgroup_reduce'],
    what: refusedReduction,
    hint: `With 'has-redux' (sm_80 and later) it takes a uniform ${REDUX_KINDS.join(', ')} of i32 over the whole subgroup. Write any other reduction with 'gpu.shuffle xor'.`,
  },
  ...FORBIDDEN_INTRINSICS.map(
    ([since, names]): Refusal => ({
      pass,
      releases: [since],
      ops: names.split(' ').map((name) => `llvm.intr.${name}`),
      what: ifKept(() => ''),
      hint: "Use the op of the 'math' dialect, which becomes a call to libdevice.",
    }),
  ),
  {
    pass,
    releases,
    ops: ['llvm.frem'],
    what: ifKept(() => ''),
    hint: "Use 'arith.remf', which becomes a call to libdevice.",
  },
  ...FORBIDDEN_INTRINSICS.map(([since, names]) => ({
    ...tooEarly(
      'convert-math-to-llvm',
      names.split(' ').map((name) => `math.${MATH_NAMES[name] ?? name}`),
    ),
    releases: [since] as const,
  })),
  tooEarly('convert-arith-to-llvm', ['arith.remf']),
  ...LEFT.map(
    ({ since, ops, what = () => '', survives = [], before, hint }): Refusal => ({
      pass,
      releases: [since],
      ops: ops.split(' '),
      what: ifKept(what),
      isLeft: true,
      survives: ['gpu-to-llvm', ...survives],
      unlessAfter: before ? [before] : [],
      hint: hint ?? `Run '${before}' first.`,
    }),
  ),
];
