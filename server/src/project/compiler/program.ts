import { basename, isAbsolute } from 'node:path';

export const PROGRAM_FORMS = 'an absolute path, or the name of a program on PATH';

/** False for a relative path, which would name a different program in each folder that is opened. */
export function namesFixedProgram(program: string): boolean {
  return isAbsolute(program) || basename(program) === program;
}
