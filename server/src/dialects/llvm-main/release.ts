import { RELEASES } from '../../ods/load';

/** Stands for main in `releases(...)`. Detection may choose it, and nothing can pin it. */
export const LLVM_MAIN: number = Math.max(...RELEASES) + 1;
