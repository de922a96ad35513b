/** The ids, sizes and barriers of gpu, nvvm and rocdl, which name the same hardware. */
import type { Axis, Barrier, GpuIndex } from '../../interfaces/control';
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';
import type { DialectBuilder } from '../builder';
import { clusterSizes } from '../gpu/launch';

type Kind = GpuIndex['kind'];

const AXES = ['x', 'y', 'z'];
/** Each kind with its names in nvvm and rocdl. */
const WITH_AXIS: readonly (readonly [Kind, string?, string?])[] = [
  ['thread_id', 'tid', 'workitem.id'],
  ['block_dim', 'ntid', 'workgroup.dim'],
  ['block_id', 'ctaid', 'workgroup.id'],
  ['grid_dim', 'nctaid', 'grid.dim'],
  ['global_id'],
  ['cluster_id', 'clusterid', 'cluster.id'],
  ['cluster_dim', 'nclusterid'],
  ['cluster_block_id', 'cluster.ctaid'],
  ['cluster_dim_blocks', 'cluster.nctaid'],
];
const WITHOUT_AXIS: typeof WITH_AXIS = [
  ['lane_id', 'laneid'],
  ['subgroup_id', 'warpid'],
  ['subgroup_size', 'warpsize', 'wavefrontsize'],
  ['num_subgroups'],
];
/** A launch's body starts with x, y and z of each. The last two are there only with clusters. */
const LAUNCH_ARGUMENTS: readonly Kind[] = [
  'block_id',
  'thread_id',
  'grid_dim',
  'block_dim',
  'cluster_id',
  'cluster_dim_blocks',
];
const WORKGROUP: Barrier = { scope: 'workgroup' };

export function registerGpuThreads(dialect: DialectBuilder): void {
  const upperBoundOf = (op: Operation): number | undefined => integerOf(op.attribute('upper_bound'));
  for (const [kind] of WITH_AXIS) {
    dialect.op(`gpu.${kind}`, {
      gpuIndex(op) {
        const axis = AXES.indexOf(op.enumKeyword('dimension') ?? '');
        return axis < 0 ? undefined : { kind, axis: axis as Axis, upperBound: upperBoundOf(op) };
      },
    });
  }
  for (const [kind] of WITHOUT_AXIS)
    dialect.op(`gpu.${kind}`, { gpuIndex: (op) => ({ kind, upperBound: upperBoundOf(op) }) });
  dialect.op('gpu.launch', { gpuIndex: launchArgument });
  dialect.op('gpu.barrier', {
    barrier(op) {
      const scope = op.attribute('scope') ? op.enumKeyword('scope') : 'workgroup';
      if (op.operands.length > 0) return { scope: 'some' };
      return { scope: scope === 'workgroup' || scope === 'subgroup' || scope === 'cluster' ? scope : 'some' };
    },
  });
  dialect.op(['gpu.all_reduce', 'gpu.dynamic_shared_memory', 'gpu.alloc'], { varies: 'never' });
  dialect.op('gpu.warp_execute_on_lane_0', { runsInFirstLane: true, maySynchronize: true });
  dialect.op('gpu.all_reduce', { maySynchronize: true });
  dialect.op(['gpu.shuffle', 'gpu.subgroup_reduce'], { mixesLanes: true });
  dialect.op('gpu.printf', { maySynchronize: false });
}

export function registerNvvmThreads(dialect: DialectBuilder): void {
  registerRegisters(dialect, 'nvvm.read.ptx.sreg', 1);
  dialect.op('nvvm.barrier0', { barrier: () => WORKGROUP });
  dialect.op('nvvm.barrier', {
    barrier: (op) => (op.optionalOperand('numberOfThreads') ? { scope: 'some' } : WORKGROUP),
  });
  dialect.op(
    ['mbarrier.test.wait', 'mbarrier.test.wait.shared', 'inline_ptx'].map((name) => `nvvm.${name}`),
    { maySynchronize: true },
  );
  dialect.op('nvvm.bar.warp.sync', { barrier: () => ({ scope: 'subgroup' }) });
}

export function registerRocdlThreads(dialect: DialectBuilder): void {
  registerRegisters(dialect, 'rocdl', 2);
  dialect.op(['rocdl.s.setprio', 'rocdl.sched.barrier', 'rocdl.sched.group.barrier'], { maySynchronize: false });
  dialect.op('rocdl.barrier', { barrier: () => WORKGROUP });
  dialect.op('rocdl.s.barrier', { barrier: () => ({ ...WORKGROUP, countsSubgroups: true }) });
}

function registerRegisters(dialect: DialectBuilder, prefix: string, column: 1 | 2): void {
  for (const { 0: kind, [column]: name } of WITH_AXIS)
    for (const axis of name ? ([0, 1, 2] as const) : [])
      dialect.op(`${prefix}.${name}.${AXES[axis]}`, { gpuIndex: () => ({ kind, axis }) });
  for (const { 0: kind, [column]: name } of WITHOUT_AXIS)
    if (name) dialect.op(`${prefix}.${name}`, { gpuIndex: () => ({ kind }) });
}

function launchArgument(launch: Operation, value: Value): GpuIndex | undefined {
  const { index } = value;
  if (launch.regions[0]?.arguments[index] !== value || index >= (clusterSizes(launch).length > 0 ? 18 : 12))
    return undefined;
  return { kind: LAUNCH_ARGUMENTS[Math.floor(index / 3)], axis: (index % 3) as Axis };
}
