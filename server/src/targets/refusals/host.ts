/** What the passes on host code refuse, and the chip names that AMD's passes do. */
import { hasIdentityLayout } from '../../dialects/memref/type-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { bitWidth, hasStaticShape, isDialectType } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Reader } from '../../semantics/inspector';
import { isOn, type Pass } from '../pipeline';
import { ifKept } from './dead-code';
import type { Meeting, Refusal } from './refusal';

const ASYNC_REGION = 'gpu-async-region';
const OUTLINING = 'gpu-kernel-outlining';
const RUNTIME = { pass: 'gpu-to-llvm', releases: [19], side: 'host' } as const;

/** Each becomes a runtime call on the stream that its one token stands for. */
const STREAM_OPS = `alloc dealloc memcpy memset create_dn_tensor destroy_dn_tensor create_coo create_coo_aos create_csr
  create_csc create_bsr create_2to4_spmat destroy_sp_mat spmv_buffer_size spmv spmm_buffer_size spmm sddmm_buffer_size
  sddmm spgemm_create_descr spgemm_destroy_descr spgemm_work_estimation_or_compute spgemm_copy spmat_get_size
  set_csr_pointers`
  .split(/\s+/)
  .map((name) => `gpu.${name}`);
const LAUNCHES = ['gpu.launch', 'gpu.launch_func'];
const JOIN_HINT = "Join the tokens first with '%joined = gpu.wait async [...]', and depend on that one.";

const tokensOf = (op: Operation): number => op.operandGroup('asyncDependencies').length;
const isAsync = (op: Operation): boolean => op.resultGroup('asyncToken').length > 0;
const isShared = (op: Operation): boolean => op.attribute('hostShared') !== undefined;
const ran = (passes: readonly Pass[], name: string): boolean => passes.some((pass) => pass.name === name);
const hasLayout = (type: Type): boolean => type.kind === 'memref' && !hasIdentityLayout(type);
const isLaunchCall = (op: Operation, { earlier }: Meeting): boolean =>
  op.name === 'gpu.launch_func' || ran(earlier, OUTLINING);

const spaceOf = (type: Type): Attribute | undefined => (type.kind === 'memref' ? type.memorySpace : undefined);

const namedSpace = ({ operands, results }: Operation): string | false =>
  [...operands, ...results].some(({ type }) => {
    const space = spaceOf(type);
    return space !== undefined && 'name' in space && space.name === 'gpu.address_space';
  }) && 'with a memref in a #gpu.address_space';

const SPACE_HINT = 'Only the device lowerings number these spaces. On the host, use memrefs in the default space.';

/** A launch whose body only computes values is erased. */
function hasEffects(launch: Operation, reader: Reader): boolean {
  for (const { name, results, regions } of reader.walk(launch.regions[0]))
    if (results.length === 0 && regions.length === 0 && !/\.(?:terminator|yield|condition)$/.test(name)) return true;
  return false;
}

const layoutOf =
  (operand: string, what: string): Refusal['what'] =>
  (op, { reader, earlier }) => {
    const use = op.operand(operand);
    if (!hasLayout(use.type)) return false;
    if (!ran(earlier, 'canonicalize')) return what;
    // Folding a cast, or a view's constant operands, may leave the identity.
    const view = reader.definingOp(use);
    return !(view?.name === 'memref.cast' || (view && view.operands.length > 1 && mayFoldToIdentity(use.type))) && what;
  };

function mayFoldToIdentity(type: Type): boolean {
  const layout = type.kind === 'memref' ? type.layout : undefined;
  return layout?.kind !== 'strided' || (layout.strides.length === 1 && layout.strides[0] <= 1 && layout.offset <= 0);
}

/** `gfx`, a decimal major version, and a hexadecimal digit each for the minor version and the stepping. */
const CHIPSET = /^gfx\d+[\da-fA-F]{2}$/;

function chipsetFault({ options: { chipset } }: Pass): string | false {
  const isWritten = chipset !== undefined && chipset !== '' && !/[%$]/.test(chipset);
  return isWritten && !CHIPSET.test(chipset) && `with chipset=${chipset}, a name that it rejects`;
}

const CHIPSET_HINT = "Give 'chipset' one chip without features, such as gfx942, or gfx1100 for gfx11-generic.";

const TABLE: readonly Refusal[] = [
  {
    ...RUNTIME,
    ops: STREAM_OPS,
    what: (op) => !isShared(op) && tokensOf(op) > 1 && `with ${tokensOf(op)} async dependencies`,
    isLeft: true,
    hint: JOIN_HINT,
  },
  {
    ...RUNTIME,
    ops: STREAM_OPS,
    what: (op) =>
      !isShared(op) && (isAsync(op) ? tokensOf(op) === 0 && 'without an async dependency' : 'unless it is async'),
    isLeft: true,
    unlessAfter: [ASYNC_REGION],
    hint: "Write 'async [%token]' with one token, as from 'gpu.wait async', or run gpu-async-region first.",
  },
  {
    ...RUNTIME,
    ops: ['gpu.alloc'],
    what: (op) => isShared(op) && isAsync(op) && 'that is both host_shared and async',
    isLeft: true,
    hint: "Drop 'async' and its tokens.",
  },
  {
    ...RUNTIME,
    ops: ['gpu.alloc'],
    what: (op, { earlier }) => {
      const first = earlier.find(({ name }) => name === ASYNC_REGION || name === 'convert-func-to-llvm');
      const isMadeAsync = first?.name === ASYNC_REGION && !first.anchors.includes('gpu.module');
      return isShared(op) && isMadeAsync && op.parent?.name === 'func.func' && `with host_shared after ${ASYNC_REGION}`;
    },
    isLeft: true,
    hint: `That pass makes the op async, which a shared allocation cannot be. Write the tokens by hand instead.`,
  },
  {
    ...RUNTIME,
    ops: ['gpu.alloc'],
    what: (op) => hasLayout(op.result('memref').type) && 'of a memref with a layout',
    isLeft: true,
    hint: 'Allocate a memref with the identity layout, and take a view of it.',
  },
  {
    ...RUNTIME,
    ops: ['gpu.alloc'],
    what: (op, { earlier }) => {
      const { type } = op.result('memref');
      // Any other form is left as it is.
      const isOnOneStream = tokensOf(op) === 0 ? ran(earlier, ASYNC_REGION) : tokensOf(op) === 1 && isAsync(op);
      const isLowered = !hasLayout(type) && (isShared(op) ? !isAsync(op) : isOnOneStream);
      return isLowered && spaceOf(type)?.kind === 'integer-attr' && 'in a numbered memory space';
    },
    hint: 'The runtime gives a pointer in the default space. Allocate there, and use memref.memory_space_cast.',
  },
  {
    ...RUNTIME,
    ops: STREAM_OPS,
    what: namedSpace,
    isLeft: true,
    hint: SPACE_HINT,
  },
  { ...RUNTIME, ops: ['gpu.launch_func'], what: namedSpace, hint: SPACE_HINT },
  {
    ...RUNTIME,
    ops: ['gpu.memcpy'],
    what: layoutOf('src', 'from a memref whose layout is not the identity'),
    isLeft: true,
    hint: 'The copy is of one run of bytes. Copy the whole buffer, or pack the elements into a buffer of their own.',
  },
  {
    ...RUNTIME,
    ops: ['gpu.memset'],
    what: layoutOf('dst', 'of a memref whose layout is not the identity'),
    isLeft: true,
    hint: 'Fill the whole buffer, or fill the view in a kernel.',
  },
  {
    ...RUNTIME,
    ops: ['gpu.memset'],
    what: (op) => {
      const { type } = op.operand('value');
      const width = bitWidth(type);
      return width !== 16 && width !== 32 && 'unless its value is an integer or float of 16 or 32 bits';
    },
    isLeft: true,
    hint: 'Fill a view of the buffer that has such elements, or fill it in a kernel.',
  },
  {
    ...RUNTIME,
    ops: LAUNCHES,
    what: (op, meeting) => isLaunchCall(op, meeting) && tokensOf(op) > 1 && `with ${tokensOf(op)} async dependencies`,
    hint: JOIN_HINT,
  },
  {
    ...RUNTIME,
    ops: LAUNCHES,
    what: (op, meeting) =>
      isLaunchCall(op, meeting) && tokensOf(op) > 0 && !isAsync(op) && 'that has a dependency and is not async',
    unlessAfter: [ASYNC_REGION],
    hint: "Make the launch async, or wait for the token with 'gpu.wait' before it.",
  },
  {
    ...RUNTIME,
    releases: [21],
    ops: ['gpu.launch_func'],
    what: (op, { pass }) =>
      isOn(pass, 'intersperse-sizes-for-kernels') &&
      op.operandGroup('kernelOperands').some(({ type }) => !hasKnownBytes(type)) &&
      'with intersperse-sizes-for-kernels and an argument of unknown size',
    hint: 'Pass only memrefs with a static shape, whose elements are integers or floats of whole bytes.',
  },
  {
    ...RUNTIME,
    ops: ['gpu.launch'],
    what: (op, { reader }) => hasEffects(op, reader) && 'before it is outlined',
    isLeft: true,
    unlessAfter: [OUTLINING],
    hint: `Run ${OUTLINING} first.`,
  },
  {
    ...RUNTIME,
    ops: ['printf', 'barrier', 'thread_id', 'block_id', 'block_dim', 'grid_dim', 'global_id', 'lane_id'].map(
      (name) => `gpu.${name}`,
    ),
    what: (_, { reader }) =>
      !reader.enclosing(({ name }) => name === 'gpu.launch' || name === 'gpu.func') && 'on the host',
    isLeft: true,
    hint: "Move it into a 'gpu.launch', or its function into a 'gpu.module'.",
  },
  {
    pass: ASYNC_REGION,
    releases: [13],
    side: 'host',
    ops: ['gpu.launch'],
    what: 'before it is outlined',
    unlessAfter: [OUTLINING, 'convert-func-to-llvm', 'gpu-to-llvm'],
    hint: `Run ${OUTLINING} first.`,
  },
  {
    pass: ['convert-gpu-to-nvvm', 'convert-gpu-to-rocdl'],
    releases: [19],
    ops: LAUNCHES,
    what: 'inside a kernel',
    hint: 'A kernel cannot launch another. Launch both from the host, or make the inner one a loop.',
  },
  {
    pass: ['convert-gpu-to-rocdl', 'convert-amdgpu-to-rocdl', 'convert-arith-to-amdgpu', 'amdgpu-emulate-atomics'],
    releases: [20],
    ops: ['gpu.module'],
    what: (_, { pass }) => chipsetFault(pass),
    hint: CHIPSET_HINT,
  },
  {
    pass: 'convert-math-to-rocdl',
    releases: [22],
    ops: ['gpu.module'],
    what: (_, { pass }) => chipsetFault(pass),
    hint: CHIPSET_HINT,
  },
];

/** An unused allocation or id is dead code. An op that gives only a token is run for its effects. */
export const HOST_REFUSALS: readonly Refusal[] = TABLE.map(({ what, ...rest }) => ({
  ...rest,
  what:
    typeof what === 'string'
      ? what
      : (op, meeting) => (op.results.length > Number(givesToken(op)) ? ifKept(what) : what)(op, meeting),
}));

const givesToken = ({ results }: Operation): boolean =>
  results.some(({ type }) => isDialectType(type, 'gpu.async.token'));

function hasKnownBytes(type: Type): boolean {
  return type.kind === 'memref' && hasStaticShape(type) && (bitWidth(type.element) ?? 1) % 8 === 0;
}
