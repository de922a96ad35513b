import type { Hazard } from './hazard';

export const HAZARDS: readonly Hazard[] = [
  // One line a hazard, in alphabetical order.
];
