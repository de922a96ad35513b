/** Templates for what the `omp` and `transform` dialects parse in C++. */
import { region } from './template';

const TYPED = '«%value» : «type≔i32»';
const POINTER = '«%variable» : «type≔!llvm.ptr»';
const HANDLE = '«type≔!transform.any_op»';
const SIZES = `(${HANDLE}) -> ${HANDLE}`;

function clauses(...names: string[]): string {
  const symbol = (name: string): string => (/private|reduction/.test(name) ? '@symbol ' : '');
  return `${names.map((name) => `⟦${name}(${symbol(name)}%value -> %argument : type)⟧ `).join('')}$0`;
}

export const OMP_AND_TRANSFORM_DIRECTIVES: Readonly<Record<string, string>> = {
  AlignedClause: `${POINTER} -> «alignment≔32»`,
  AllocateAndAllocator: `«%allocator» : «type≔i64» -> ${POINTER}`,
  AlternativesOpSelectedRegion: '«index≔0»',
  ApplyRegisteredPassOptions: '{«options≔»}',
  CaptureType: '«ByRef¦ByCopy¦This¦VLAType»',
  ClauseAttr: '$0',
  ContinuousTileSizeTypes: SIZES,
  Copyprivate: '«%variable» -> «@copy» : «type≔!llvm.ptr»',
  DependVarList: `«taskdependin¦taskdependout¦taskdependinout» -> ${POINTER}`,
  ForeachMatchSymbols: '«@matcher» -> «@action»',
  GrainsizeClause: `⟦strict,⟧ ${TYPED}`,
  InReductionPrivateReductionRegion: clauses('in_reduction', 'private', 'reduction'),
  InReductionPrivateRegion: clauses('in_reduction', 'private'),
  LinearClause: '«%variable» = «%step» : «type≔!llvm.ptr»',
  LoopTransformClis: '⟦(%generatees)⟧ <- («%applyee»)',
  MapClause: '«tofrom¦to¦from¦storage¦delete»',
  MembersIndex: '[«index≔0»]',
  MultitileSizesTypes: SIZES,
  NumTasksClause: `⟦strict,⟧ ${TYPED}`,
  OrderClause: '⟦modifier:⟧ concurrent',
  PackedOrDynamicIndexList: '[«list≔0»]',
  PrivateReductionRegion: clauses('private', 'reduction'),
  PrivateRegion: clauses('private'),
  ScheduleClause: '«static¦dynamic¦guided¦auto¦runtime» ⟦= %chunk : type⟧ ⟦, modifiers⟧',
  SemiFunctionType: SIZES,
  SequenceOpOperands: '⟦%root : type⟧',
  SynchronizationHint: '«none¦uncontended¦contended¦nonspeculative¦speculative»',
  TargetOpRegion: clauses('has_device_addr', 'host_eval', 'in_reduction', 'map_entries', 'private'),
  TaskReductionRegion: clauses('task_reduction'),
  TransformMatchDims: '«positions≔0»',
  UseDeviceAddrUseDevicePtrRegion: clauses('use_device_addr', 'use_device_ptr'),
};

export const OMP_AND_TRANSFORM_OPS = {
  'omp.canonical_loop': [{ template: `⟦(%cli)⟧ «%i» : «type≔i32» in range(«%count») ${region('omp.terminator')}` }],
  'omp.loop_nest': [
    {
      template: ` («%i») : «type≔i32» = («%lower») to («%upper»)⟦ inclusive⟧ step («%step»)⟦ collapse(count)⟧⟦ tiles(sizes)⟧ ${region('omp.yield')}`,
    },
  ],
  'omp.target_allocmem': [{ template: ' «%device» : «type≔i32», «type≔f32»⟦, %sizes⟧', hasResults: true }],
  'omp.unroll_heuristic': [{ template: '(«%applyee»)' }],
  'transform.named_sequence': [
    { template: ` «@name»(«%root»: ${HANDLE} {transform.readonly})⟦ -> result-types⟧ ${region('transform.yield')}` },
  ],
  'transform.structured.split': [
    { template: ` «%target» after «size≔8» {dimension = «dimension≔0»} : ${HANDLE}`, hasResults: true },
  ],
} as const;
