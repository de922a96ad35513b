/** The steps for the llvm dialect. */
import type { Step } from '../step';

export const LLVM_STEPS: readonly Step[] = [];
