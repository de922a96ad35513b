/** The steps for the llvm dialect. */
import type { Step } from '../../step';
import { OP_STEPS } from './ops';
import { POINTER_STEPS } from './pointers';
import { TYPE_STEPS } from './types';

export const LLVM_STEPS: readonly Step[] = [...POINTER_STEPS, ...OP_STEPS, ...TYPE_STEPS];
