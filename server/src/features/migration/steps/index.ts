/** Every step. Where two edit the same text, the earlier wins. */
import type { Step } from '../step';
import { CORE_STEPS } from './core';
import { GPU_STEPS } from './gpu';
import { LLVM_STEPS } from './llvm';
import { TABLE_STEPS } from './tables';
import { VECTOR_STEPS } from './vector';

export const STEPS: readonly Step[] = [...GPU_STEPS, ...LLVM_STEPS, ...VECTOR_STEPS, ...CORE_STEPS, ...TABLE_STEPS];
