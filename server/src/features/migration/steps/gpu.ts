/** The steps for the GPU dialects. */
import type { Step } from '../step';

export const GPU_STEPS: readonly Step[] = [];
