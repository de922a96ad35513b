/** What `convert-gpu-to-rocdl` does not lower. The `amdgpu` ops, which it also takes, have a table of their own. */
import { heldType, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { stridesAndOffset } from '../../ir/strides';
import { elementCount, elementTypeOrSelf, hasStaticShape, isOfDialect } from '../../ir/type-queries';
import { DYNAMIC, type Type } from '../../ir/types';
import type { Reader } from '../../semantics/inspector';
import { ifKept } from './dead-code';
import type { Meeting, Refusal } from './refusal';

const pass = 'convert-gpu-to-rocdl';
const FUNCTIONS = ['gpu.func', 'func.func'];
const named = (prefix: string, mnemonics: string): string[] => mnemonics.split(' ').map((each) => prefix + each);

/** For an op without side effects: the pass first erases those that nothing needs. */
const ifNeeded = ifKept(() => '');

/** For an op of a dialect that the pass's `allowed-dialects` may leave alone. */
const ifAllowed =
  (what: (op: Operation, reader: Reader) => string | false) =>
  (op: Operation, { pass, reader }: Meeting): string | false =>
    pass.options['allowed-dialects'] === undefined && what(op, reader);

export const ROCDL_REFUSALS: readonly Refusal[] = [
  {
    pass,
    releases: [19],
    ops: ['gpu.printf'],
    what: (_, { pass }) => (pass.options.runtime ?? 'unknown') === 'unknown' && 'without a runtime',
    hint: 'Give the pass runtime=HIP or runtime=OpenCL.',
  },
  {
    pass,
    releases: [19],
    ops: ['gpu.all_reduce'],
    what: (op, { earlier }) => {
      // Any pass that folds marks those at the top of a launch, until that is outlined.
      const isMarked = op.parent?.name === 'gpu.launch' && earlier[0]?.name !== 'gpu-kernel-outlining';
      return !op.attribute('uniform') && !isMarked && "without 'uniform'";
    },
    hint: "Add 'uniform' if all threads of the workgroup reach it, or else move it to where they do.",
  },
  {
    pass,
    releases: [19],
    ops: ['gpu.all_reduce'],
    what: (op, { reader }) =>
      op.attribute('uniform') &&
      reader.enclosing(({ name }) => name === 'gpu.launch' || FUNCTIONS.includes(name))?.name === 'func.func' &&
      'outside a gpu.func',
    hint: 'It needs the workgroup memory of a gpu.func. Inline this function first.',
  },
  {
    pass,
    releases: [19],
    ops: ['gpu.subgroup_reduce'],
    what: (op) => integerOf(op.attribute('cluster_size')) !== 1 && '',
    hint: 'No upstream pass for AMD rewrites it. Reduce with gpu.shuffle or amdgpu.dpp, or use a uniform gpu.all_reduce.',
  },
  {
    pass,
    releases: [19, 22],
    ops: ['gpu.subgroup_id', 'gpu.num_subgroups'],
    what: ifNeeded,
    hint: 'Divide the linear thread id, or the size of the block, by the subgroup size.',
  },
  {
    pass,
    releases: [19, 22],
    ops: named('gpu.cluster_', 'id dim dim_blocks block_id'),
    what: ifNeeded,
    hint: 'Only the NVVM lowering has clusters. Use gpu.block_id and gpu.grid_dim.',
  },
  {
    pass,
    releases: [21, 22],
    ops: ['gpu.rotate'],
    what: ifNeeded,
    hint: 'Use gpu.shuffle idx, with the lane id plus the offset, modulo the width.',
  },
  {
    pass,
    releases: [19],
    ops: named(
      'gpu.subgroup_mma_',
      'load_matrix store_matrix compute constant_matrix elementwise extract_thread_local insert_thread_local',
    ),
    what: ifNeeded,
    hint: 'These ops are lowered for NVVM and SPIR-V only. Use amdgpu.mfma or amdgpu.wmma on vectors.',
  },
  {
    pass,
    releases: [20],
    ops: ['gpu.warp_execute_on_lane_0'],
    what: (op, meeting) => {
      if (op.results.length > 0) return ifNeeded(op, meeting);
      const body = [...meeting.reader.walk(op.regions[0])];
      return body.some(({ name, results }) => results.length === 0 && !name.endsWith('.yield')) && '';
    },
    hint: 'Distribute it over the lanes first, or write an scf.if on gpu.lane_id.',
  },
  {
    pass,
    releases: [22, 22],
    ops: ['gpu.subgroup_broadcast'],
    what: ifKept((op) => {
      const { type } = op.results[0];
      const isNested = type.kind === 'vector' && type.shape.length > 1;
      return isNested && printType(type.element) === 'i32' && `of ${printType(type)}`;
    }),
    hint: 'The pass crashes. Flatten the value with vector.shape_cast first.',
  },
  {
    pass,
    releases: [19],
    ops: named('gpu.', 'alloc dealloc memcpy memset host_register host_unregister set_default_device'),
    what: ifKept(() => 'in device code'),
    hint: 'This op calls the runtime, which only the host can do. Move it out of the kernel.',
  },
  {
    pass,
    releases: [19],
    ops: ['cf.assert'],
    what: ifAllowed((op, reader) => reader.definingOp(op.operands[0])?.name !== 'arith.constant' && 'in device code'),
    hint: 'Only the NVVM lowering has device assertions. Branch to an llvm.intr.trap instead.',
  },
  {
    pass,
    releases: [19],
    ops: ['vector.print'],
    what: ifAllowed((_, reader) => !reader.lookUpSymbol(['printNewline']) && 'in device code'),
    hint: "It calls the host's runner library. Use gpu.printf, and give the pass runtime=HIP.",
  },
  {
    pass,
    releases: [19],
    ops: ['memref.copy'],
    what: ifAllowed((op, reader) => {
      const gapped = op.operands.find((use) => hasGaps(use.type) && reader.definingOp(use)?.name !== 'memref.cast');
      return (
        !!gapped && !reader.lookUpSymbol(['memrefCopy']) && `of ${printType(gapped.type)}, which is not contiguous`
      );
    }),
    hint: "Such a copy calls the host's runner library. Copy with a loop of loads and stores.",
  },
  {
    pass,
    releases: [19],
    ops: [...named('llvm.intr.', 'cos sin exp exp2 log log2 log10 pow ceil floor'), 'llvm.frem'],
    what: (op, meeting) =>
      !(/\.(exp|log)$/.test(op.name) && printType(op.results[0].type) === 'f32') && ifNeeded(op, meeting),
    hint: 'Write the math or arith op instead, which the pass turns into a call to the device library.',
  },
  {
    pass,
    releases: [22],
    ops: named('arith.', 'extf truncf addf subf mulf divf negf'),
    what: ifKept((op, { reader }) => {
      const small = [op.operands[0], op.results[0]]
        .map(({ type }) => elementTypeOrSelf(type))
        .find((type) => type.kind === 'float' && type.width <= 8);
      // An extension and a truncation may fold into each other, and either into a constant.
      const folds = /^arith\.(constant|extf|truncf)$/.test(reader.definingOp(op.operands[0])?.name ?? '');
      const isUndone = reader.users(op.results[0]).some(({ name }) => /^arith\.(extf|truncf)$/.test(name));
      return small && !folds && !isUndone && `on ${printType(small)}`;
    }),
    isLeft: true,
    unlessAfter: ['convert-arith-to-amdgpu', 'arith-emulate-unsupported-floats', 'arith-expand'],
    hint: 'Run --arith-emulate-unsupported-floats for arithmetic, then --convert-arith-to-amdgpu for conversions.',
  },
  {
    pass,
    releases: [19],
    ops: ['math.ipowi'],
    what: ifNeeded,
    isLeft: true,
    unlessAfter: ['convert-math-to-funcs'],
    hint: 'Run --convert-math-to-funcs first, or multiply in a loop.',
  },
  {
    pass,
    releases: [22],
    ops: ['math.clampf'],
    what: ifKept((op) => printType(elementTypeOrSelf(op.results[0].type)) === 'f64' && 'on f64'),
    isLeft: true,
    unlessAfter: ['math-expand-ops'],
    hint: 'It clamps only f16 and f32. Use arith.minimumf and arith.maximumf.',
  },
  {
    pass,
    releases: [19],
    ops: FUNCTIONS,
    what: withSignatureType((type) => isOfDialect(type) && /^(gpu\.mma_matrix$|xegpu\.|spirv\.)/.test(type.name)),
    hint: 'The pass has no LLVM type for it. Pass a memref or a vector.',
  },
  {
    pass,
    releases: [19],
    ops: FUNCTIONS,
    what: withSignatureType((type) => {
      const space = type.kind === 'memref' ? type.memorySpace : undefined;
      return space?.kind === 'string' || (!!space && 'name' in space && space.name === 'spirv.storage_class');
    }),
    hint: 'The pass has no address space for that memory space. Use a #gpu.address_space or a number.',
  },
];

function withSignatureType(isRefused: (type: Type) => boolean): (op: Operation) => string | undefined {
  return (op) => {
    const signature = heldType(op.attribute('function_type'));
    const type =
      signature?.kind === 'function' ? [...signature.inputs, ...signature.results].find(isRefused) : undefined;
    return type && `with ${printType(type)} in its signature`;
  };
}

function hasGaps(type: Type): boolean {
  if (type.kind !== 'memref' || !type.shape || !type.layout || !hasStaticShape(type)) return false;
  const { shape } = type;
  const isGap = (stride: number, index: number): boolean =>
    shape[index] > 1 && stride !== DYNAMIC && stride !== elementCount(shape.slice(index + 1));
  return stridesAndOffset(type)?.strides.some(isGap) ?? false;
}
