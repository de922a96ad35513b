/** The steps for vectors, tensors and the ops on them. */
import type { Step } from '../step';

export const VECTOR_STEPS: readonly Step[] = [];
