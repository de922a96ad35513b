/** The ops that left the standard, builtin and memref dialects in LLVM 14 and 15. */
import type { OpSite } from '../op-site';
import { left, moveOps, renameOps, rewrite, type Step } from '../step';

const takes = (kind: string) => (site: OpSite) => site.op.operands[0]?.type.kind === kind;
const gives = (kind: string) => (site: OpSite) => site.op.results[0]?.type.kind === kind;

/** Naming an op again writes the dialect where it can no longer be left out. */
const BUILTIN_OPS = 'module unrealized_conversion_cast';

export const STANDARD_STEPS: readonly Step[] = [
  moveOps(14, 'builtin', 'builtin', `func ${BUILTIN_OPS}`),
  moveOps(14, 'std', 'arith', 'addf addi cmpf cmpi divf mulf muli negf remf subf subi'),
  moveOps(14, 'std', 'arith', 'fptosi fptoui index_cast sitofp trunci uitofp'),
  moveOps(14, 'std', 'memref', 'atomic_rmw atomic_yield generic_atomic_rmw'),
  renameOps(14, {
    'std.and': 'arith.andi',
    'std.or': 'arith.ori',
    'std.xor': 'arith.xori',
    'std.shift_left': 'arith.shli',
    'std.shift_right_signed': 'arith.shrsi',
    'std.shift_right_unsigned': 'arith.shrui',
    'std.divi_signed': 'arith.divsi',
    'std.divi_unsigned': 'arith.divui',
    'std.remi_signed': 'arith.remsi',
    'std.remi_unsigned': 'arith.remui',
    'std.ceildivi_signed': 'arith.ceildivsi',
    'std.floordivi_signed': 'arith.floordivsi',
    'std.fpext': 'arith.extf',
    'std.fptrunc': 'arith.truncf',
    'std.sexti': 'arith.extsi',
    'std.zexti': 'arith.extui',
    'std.absf': 'math.abs',
    'std.ceilf': 'math.ceil',
    'std.copysign': 'math.copysign',
    'std.floorf': 'math.floor',
    'std.fmaf': 'math.fma',
    'memref.buffer_cast': 'bufferization.to_memref',
    'memref.clone': 'bufferization.clone',
    'memref.tensor_load': 'bufferization.to_tensor',
  }),
  renameOps(14, { 'std.constant': 'complex.constant' }, gives('complex')),
  renameOps(14, { 'std.constant': 'arith.constant' }, (site) =>
    ['complex', 'function', 'none'].every((kind) => !gives(kind)(site)),
  ),
  renameOps(14, { 'std.rank': 'memref.rank' }, takes('memref')),
  renameOps(14, { 'std.rank': 'tensor.rank' }, takes('tensor')),

  moveOps(15, 'builtin', 'builtin', BUILTIN_OPS),
  moveOps(15, 'builtin', 'func', 'func'),
  rewrite(15, 'builtin.func', (site) => (site.isGeneric ? site.renameAttribute('type', 'function_type') : [])),
  moveOps(15, 'std', 'func', 'call call_indirect return'),
  moveOps(15, 'std', 'cf', 'assert br cond_br switch'),
  moveOps(15, 'std', 'arith', 'select'),
  renameOps(15, { 'std.constant': 'func.constant' }, gives('function')),
  rewrite(15, 'std.constant', (site) => (gives('none')(site) ? left('no op makes a unit constant') : undefined)),
  renameOps(15, { 'std.splat': 'vector.splat' }, gives('vector')),
  renameOps(15, { 'std.splat': 'tensor.splat' }, gives('tensor')),
];
