/** The steps for the language itself and the core dialects. */
import type { Step } from '../step';

export const CORE_STEPS: readonly Step[] = [];
