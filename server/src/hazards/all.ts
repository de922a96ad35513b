import { bufferOutOfBounds } from './buffer-out-of-bounds';
import { dppArgument } from './dpp-argument';
import type { Hazard } from './hazard';

export const HAZARDS: readonly Hazard[] = [
  // One line a hazard, in alphabetical order.
  bufferOutOfBounds,
  dppArgument,
];
