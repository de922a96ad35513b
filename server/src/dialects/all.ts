import { registerAcc } from './acc';
import type { RegisterDialect } from './builder';
import { registerBuiltin } from './builtin';
import { registerFunc } from './func';
import { registerGpu } from './gpu';

/** The hand-written half of each dialect that has one. */
export const HAND_WRITTEN: ReadonlyMap<string, RegisterDialect> = new Map<string, RegisterDialect>([
  // One line a dialect, in alphabetical order.
  ['acc', registerAcc],
  ['builtin', registerBuiltin],
  ['func', registerFunc],
  ['gpu', registerGpu],
]);
