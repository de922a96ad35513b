import { accParallelismNesting } from './acc-parallelism-nesting';
import { accUnpairedData } from './acc-unpaired-data';
import { bufferOutOfBounds } from './buffer-out-of-bounds';
import { constantIf } from './constant-if';
import { dppArgument } from './dpp-argument';
import type { Hazard } from './hazard';
import { hostAccessToDeviceMemory } from './host-access-to-device-memory';
import { knownSizeMismatch } from './launch/known-size-mismatch';
import { launchLimits } from './launch/launch-limits';
import { launchMismatch } from './launch/launch-mismatch';
import { workgroupMemoryLimit } from './launch/workgroup-memory-limit';
import { unknownChip } from './unknown-chip';
import { unorderedAsync } from './unordered-async';
import { useAfterDealloc } from './use-after-dealloc';

export const HAZARDS: readonly Hazard[] = [
  // One line a hazard, in alphabetical order.
  accParallelismNesting,
  accUnpairedData,
  bufferOutOfBounds,
  constantIf,
  dppArgument,
  hostAccessToDeviceMemory,
  knownSizeMismatch,
  launchLimits,
  launchMismatch,
  unknownChip,
  unorderedAsync,
  useAfterDealloc,
  workgroupMemoryLimit,
];
