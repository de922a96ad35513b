/** What `convert-gpu-to-nvvm` refuses, other than matrix ops. */
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { bitWidth, isOpaque } from '../../ir/type-queries';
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
  {
    pass,
    releases,
    ops: ['math.ipowi'],
    what: ifKept(() => ''),
    isLeft: true,
    unlessAfter: ['convert-math-to-funcs'],
    hint: "Run 'convert-math-to-funcs' first, or multiply in a loop.",
  },
  {
    pass,
    releases: [22],
    ops: ['math.clampf', 'math.isnormal'],
    what: ifKept(() => ''),
    isLeft: true,
    unlessAfter: ['math-expand-ops'],
    hint: "Write it with the comparisons, minimum and maximum of the 'arith' dialect.",
  },
];
