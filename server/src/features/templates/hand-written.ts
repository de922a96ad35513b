/** Templates for ops with no declarative format, and better snippets for a few that have one. */

import { FIR_TEMPLATES } from './fir';
import { OMP_AND_TRANSFORM_OPS } from './omp-and-transform';
import { SPIRV_TEMPLATES } from './spirv';
import { region } from './template';

export interface HandWritten {
  readonly template: string;
  readonly hasResults?: true;
  /** The last release that it is for. An op's entries go from old to new. */
  readonly until?: number;
}

const ATTRIBUTES = '⟦ {attributes}⟧';
const KEYWORD_ATTRIBUTES = '⟦ attributes {...}⟧';
const MEMREF = '«memref-type≔memref<?xf32>»';
const VECTOR = '«vector-type≔vector<4xf32>»';
const TYPE = '«type≔f32»';
const SIGNATURE = '«@name»(«%argument: type, ...≔»)⟦ -> result-types⟧';
const BUFFERS = '⟦ workgroup(%buffer : type, ...)⟧⟦ private(%buffer : type, ...)⟧';
const ITERATION = '⟦ iter_args(%argument = %initial, ...) -> (types)⟧';
const ACCESS = '«%memref»[«%index»]';

const sizes = (keyword: string, id: string, size: string): string => {
  const each = (text: (axis: string) => string): string => ['x', 'y', 'z'].map(text).join(', ');
  const [ids, extents] = [each((axis) => `%${id}${axis}`), each((axis) => `%${size}_${axis} = «%${keyword}_${axis}»`)];
  return ` ${keyword}(${ids}) in (${extents})`;
};
const GRID = sizes('blocks', 'b', 'grid') + sizes('threads', 't', 'block');
const LAUNCH_BODY = ` ${region('gpu.terminator')}${ATTRIBUTES}`;
const SHARED_MEMORY = '⟦ dynamic_shared_memory_size %bytes⟧';
const ASYNC = '⟦ async⟧⟦ [%dependencies]⟧';

const statement = (template: string, until?: number): HandWritten => ({ template, until });
const value = (template: string, until?: number): HandWritten => ({ template, until, hasResults: true });

const functionEndedBy = (terminator: string): HandWritten[] => [
  statement(`⟦ private⟧ ${SIGNATURE}${KEYWORD_ATTRIBUTES} ${region(terminator)}`),
];
const FUNCTION = functionEndedBy('return');
const SELECT = [value(` «%condition», «%true_value», «%false_value» : ⟦condition-type, ⟧${TYPE}`)];
const RESHAPE = (from: string, to: string): HandWritten[] => [
  value(` «%source» «reassociation≔[[0, 1]]» : «type≔memref<${from}xf32>» into «type≔memref<${to}xf32>»`),
];
const AFFINE_MAP = [value(' «map≔affine_map<(d0) -> (d0)>»(«%dimension»)⟦[%symbols]⟧')];

/** Used only where the release's op has no format. */
export const WITHOUT_FORMAT: Readonly<Record<string, readonly HandWritten[]>> = {
  ...SPIRV_TEMPLATES,
  ...OMP_AND_TRANSFORM_OPS,
  ...FIR_TEMPLATES,
  'gpu.barrier': [statement('')],
  'gpu.module_end': [statement('')],
  'gpu.terminator': [statement('')],
  'gpu.return': [statement('⟦ %values : types⟧')],
  'gpu.func': [statement(` ${SIGNATURE}${BUFFERS} «(kernel)?≔kernel»${KEYWORD_ATTRIBUTES} ${region('gpu.return')}`)],
  'gpu.module': [statement(` «@name»${KEYWORD_ATTRIBUTES} ${region()}`)],
  'gpu.launch': [
    statement(GRID + LAUNCH_BODY, 13),
    statement(GRID + SHARED_MEMORY + LAUNCH_BODY, 14),
    statement(ASYNC + GRID + SHARED_MEMORY + LAUNCH_BODY, 16),
    statement(ASYNC + GRID + SHARED_MEMORY + BUFFERS + LAUNCH_BODY, 17),
    statement(`${ASYNC}⟦ clusters(%ids) in (%sizes)⟧${GRID}${SHARED_MEMORY}${BUFFERS}${LAUNCH_BODY}`),
  ],
  'gpu.shuffle': [value(` «%value», «%offset», «%width» xor : ${TYPE}`)],
  'gpu.warp_execute_on_lane_0': [
    statement(`(«%laneid»)[«warp-size≔32»]⟦ args(%values : types)⟧⟦ -> (types)⟧ ${region('gpu.yield')}`),
  ],
  'hlfir.region_assign': [
    statement(
      ` ${region('hlfir.yield «%value» : «type≔f32»')} to ${region('hlfir.yield «%variable» : «type≔!fir.ref<f32>»')}⟦ user_defined_assign (%rhs: type) to (%lhs: type) {...}⟧`,
    ),
  ],
  'acc.compute_region': [
    statement(
      `⟦ launch(%width = %value, ...)⟧⟦ ins(%argument = %value, ...) : (types)⟧⟦ -> (types)⟧ ${region('acc.yield')} {origin = "«origin≔acc.parallel»"}`,
    ),
  ],
  'acc.loop': [
    statement(
      `⟦ gang⟦(num=%n, static=%s)⟧⟧⟦ worker⟦(%count)⟧⟧⟦ vector⟦(%length)⟧⟧⟦ tile(%sizes)⟧⟦ private(%values)⟧⟦ reduction(%values)⟧⟦ -> (types)⟧ ${region('acc.yield')}${KEYWORD_ATTRIBUTES}`,
    ),
  ],
  'acc.parallel': [statement(`⟦ clause(%value : type, ...) ...⟧ ${region('acc.yield')}${KEYWORD_ATTRIBUTES}`)],

  'builtin.func': FUNCTION,
  'func.func': FUNCTION,
  'emitc.func': functionEndedBy('emitc.return'),
  'shape.func': functionEndedBy('shape.return'),
  'ml_program.func': functionEndedBy('ml_program.return'),
  'ml_program.subgraph': functionEndedBy('ml_program.output'),
  'pdl_interp.func': functionEndedBy('pdl_interp.finalize'),
  'llvm.func': [statement(`⟦ linkage⟧ ${SIGNATURE}${KEYWORD_ATTRIBUTES} ${region('llvm.return')}`)],
  'llvm.call': [statement(' «@callee»(«%operands») : («types≔f32») -> «result-type≔()»')],
  'arith.select': SELECT,
  'std.select': SELECT,
  'std.constant': [value(' «value≔0» : «type≔index»')],

  'scf.execute_region': [statement(`⟦ -> types⟧ ${region('scf.yield')}`)],
  'scf.for': [statement(` «%i» = «%lower» to «%upper» step «%step»${ITERATION} ${region()}`)],
  'scf.forall': [statement(` («%i») in («%count»)⟦ shared_outs(%out = %tensor, ...) -> (types)⟧ ${region()}`)],
  'scf.forall.in_parallel': [statement(` ${region()}`)],
  'scf.foreach_thread': [statement(` («%i») in («%count»)⟦ -> (types)⟧ ${region()}`)],
  'scf.foreach_thread.perform_concurrently': [statement(` ${region()}`)],
  'scf.if': [statement(` «%condition»⟦ -> (types)⟧ ${region()}⟦ else ${region()}⟧`)],
  'scf.parallel': [
    statement(` («%i») = («%lower») to («%upper») step («%step»)⟦ init (%values) -> types⟧ ${region()}`),
  ],
  'scf.reduce': [
    statement(`(«%operand») : ${TYPE} ${region('scf.reduce.return «%result» : f32', '^bb0(%lhs: f32, %rhs: f32):')}`),
  ],
  'scf.while': [
    statement(
      `⟦ (%argument = %initial, ...)⟧ : «function-type≔() -> ()» ${region('scf.condition(«%condition»)')} do ${region('scf.yield')}`,
    ),
  ],

  'bufferization.alloc_tensor': [value('()⟦ copy(%tensor)⟧⟦ size_hint = %count⟧ : «type≔tensor<4xf32>»')],
  'memref.alloca_scope': [statement(`⟦ -> (types)⟧ ${region()}`)],
  'memref.collapse_shape': RESHAPE('4x4', '16'),
  'memref.expand_shape': RESHAPE('16', '4x4'),
  'memref.dma_start': [
    statement(
      ` «%source»[«%i»], «%target»[«%j»], «%count», «%tag»[«%k»]⟦, %stride, %per_stride⟧ : ${MEMREF}, «memref-type≔memref<?xf32, 1>», «tag-type≔memref<1xi32>»`,
    ),
  ],
  'memref.generic_atomic_rmw': [
    value(` ${ACCESS} : ${MEMREF} ${region('memref.atomic_yield «%result» : f32', '^bb0(%current: f32):')}`),
  ],
  'memref.prefetch': [statement(` ${ACCESS}, «read¦write», locality<«3¦2¦1¦0»>, «data¦instr» : ${MEMREF}`)],
  'memref.transpose': [
    value(
      ' «%source» «permutation≔(i, j) -> (j, i)» : «type≔memref<4x8xf32>» to «type≔memref<8x4xf32, affine_map<(i, j) -> (i + j * 8)>>»',
    ),
  ],
  'memref.view': [value(` «%source»[«%byte_shift»][«%sizes»] : «type≔memref<?xi8>» to ${MEMREF}`)],

  'vector.contract': [
    value(
      ` «traits≔{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}» «%lhs», «%rhs», «%accumulator» : ${VECTOR}, ${VECTOR} into ${TYPE}`,
    ),
  ],
  'vector.extract': [value(` «%vector»[«position≔0»] : ${VECTOR}`)],
  'vector.mask': [statement(` «%mask»⟦, %passthru⟧ { «op≔» } : «mask-type≔vector<4xi1>»⟦ -> types⟧`)],
  'vector.outerproduct': [value(` «%lhs», «%rhs»⟦, %accumulator⟧ : ${VECTOR}, ${VECTOR}`)],
  'vector.reduction': [
    value(` «kind≔"add"», «%vector»⟦, %accumulator⟧ : ${VECTOR} into ${TYPE}`, 14),
    value(` <«kind≔add»>, «%vector»⟦, %accumulator⟧ : ${VECTOR} into ${TYPE}`),
  ],
  'vector.shuffle': [value(` «%v1», «%v2» [«mask≔0, 1»] : ${VECTOR}, ${VECTOR}`)],
  'vector.transfer_read': [value(` «%source»[«%index»], «%padding»⟦, %mask⟧${ATTRIBUTES} : ${MEMREF}, ${VECTOR}`)],
  'vector.transfer_write': [statement(` «%vector», «%target»[«%index»]⟦, %mask⟧${ATTRIBUTES} : ${VECTOR}, ${MEMREF}`)],
  'vector.warp_execute_on_lane_0': [
    statement(`(«%laneid»)[«warp-size≔32»]⟦ args(%values : types)⟧⟦ -> (types)⟧ ${region()}`),
  ],

  'affine.apply': AFFINE_MAP,
  'affine.max': AFFINE_MAP,
  'affine.min': AFFINE_MAP,
  'affine.for': [statement(` «%i» = «lower≔0» to «upper≔16»⟦ step constant⟧${ITERATION} ${region()}`)],
  'affine.if': [
    statement(` «set≔affine_set<(d0) : (d0 >= 0)>»(«%dimension»)⟦ -> types⟧ ${region()}⟦ else ${region()}⟧`),
  ],
  'affine.load': [value(` ${ACCESS} : ${MEMREF}`)],
  'affine.parallel': [statement(` («%i») = («lower≔0») to («upper≔16»)⟦ step (constants)⟧ ${region()}`)],
  'affine.store': [statement(` «%value», ${ACCESS} : ${MEMREF}`)],
  'affine.vector_load': [value(` ${ACCESS} : ${MEMREF}, ${VECTOR}`)],
  'affine.vector_store': [statement(` «%value», ${ACCESS} : ${MEMREF}, ${VECTOR}`)],
};

const matrix = (operand: string): string => `!gpu.mma_matrix<«16x16xf16», "${operand}">`;
const cast = (from: string, to: string): HandWritten[] => [value(` «%in» : «${from}» to «${to}»`)];

/** Snippets for ops whose format requires too little to be of use, or whose types depend on each other. */
export const USUAL_FORMS: Readonly<Record<string, readonly HandWritten[]>> = {
  'hlfir.assign': [statement(` «%value» to «%variable» : ${TYPE}, «type≔!fir.ref<f32>»`)],
  'hlfir.declare': [
    value(' «%memref» {uniq_name = "«name»"} : («type≔!fir.ref<f32>») -> («type≔!fir.ref<f32>», «type≔!fir.ref<f32>»)'),
  ],
  'hlfir.designate': [
    value(' «%array» («%index») : («type≔!fir.box<!fir.array<?xf32>>», index) -> «type≔!fir.ref<f32>»'),
  ],
  'gpu.launch_func': [
    statement(
      ' «@module»::«@kernel» blocks in («%grid_x», «%grid_y», «%grid_z») threads in («%block_x», «%block_y», «%block_z») args(«%argument» : «f32»)',
    ),
  ],
  'gpu.all_reduce': [value(' «add» «%value» {} : («f32») -> «f32»')],
  'gpu.subgroup_reduce': [value(' «add» «%value» : («f32») -> «f32»')],
  'gpu.subgroup_mma_compute': [value(` «%a», «%b», «%c» : ${matrix('AOp')}, ${matrix('BOp')} -> ${matrix('COp')}`)],
  'arith.constant': [value(' «0» : «index»')],
  'arith.bitcast': cast('f32', 'i32'),
  'arith.extf': cast('f16', 'f32'),
  'arith.extsi': cast('i32', 'i64'),
  'arith.extui': cast('i32', 'i64'),
  'arith.index_cast': cast('index', 'i32'),
  'arith.index_castui': cast('index', 'i32'),
  'arith.truncf': cast('f32', 'f16'),
  'arith.trunci': cast('i64', 'i32'),
  'memref.cast': cast('memref<4xf32>', 'memref<?xf32>'),
  'memref.subview': [value(' «%source»[«0»] [«4»] [«1»] : «memref<?xf32>» to «memref<4xf32>»')],
  'vector.from_elements': [value(' «%first», «%second» : «vector<2xf32>»')],
  'vector.print': [statement(' «%source» : «f32»')],
  'vector.broadcast': cast('f32', 'vector<4xf32>'),
};
