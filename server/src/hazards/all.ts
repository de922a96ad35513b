import { accParallelismNesting } from './acc-parallelism-nesting';
import { accUnpairedData } from './acc-unpaired-data';
import { bankConflict } from './access-patterns/bank-conflict';
import { uncoalescedAccess } from './access-patterns/uncoalesced-access';
import { bufferOutOfBounds } from './buffer-out-of-bounds';
import { cannotLower } from './cannot-lower';
import { constantIf } from './constant-if';
import { divergentBarrier } from './divergent-barrier';
import { dppArgument } from './dpp-argument';
import type { Hazard } from './hazard';
import { hostAccessToDeviceMemory } from './host-access-to-device-memory';
import { indexOutOfBounds } from './index-out-of-bounds';
import { globalRace, workgroupRace } from './kernel/races';
import { uninitializedRead } from './kernel/uninitialized-read';
import { knownSizeMismatch } from './launch/known-size-mismatch';
import { launchLimits } from './launch/launch-limits';
import { launchMismatch } from './launch/launch-mismatch';
import { workgroupMemoryLimit } from './launch/workgroup-memory-limit';
import { misspeltAttribute } from './misspelt-attribute';
import { wrongMemorySpace } from './spaces/wrong-memory-space';
import { unknownChip } from './unknown-chip';
import { unorderedAsync } from './unordered-async';
import { unsupportedOnChip } from './unsupported-on-chip';
import { useAfterDealloc } from './use-after-dealloc';

export const HAZARDS: readonly Hazard[] = [
  // One line a hazard, in alphabetical order.
  accParallelismNesting,
  accUnpairedData,
  bankConflict,
  bufferOutOfBounds,
  cannotLower,
  constantIf,
  divergentBarrier,
  dppArgument,
  globalRace,
  hostAccessToDeviceMemory,
  indexOutOfBounds,
  knownSizeMismatch,
  launchLimits,
  launchMismatch,
  misspeltAttribute,
  uncoalescedAccess,
  uninitializedRead,
  unknownChip,
  unorderedAsync,
  unsupportedOnChip,
  useAfterDealloc,
  workgroupMemoryLimit,
  workgroupRace,
  wrongMemorySpace,
];
