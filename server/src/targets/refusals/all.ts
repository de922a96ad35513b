import type { Refusal } from './refusal';

export const REFUSALS: readonly Refusal[] = [
  // One line a table.
];
