import { getSystemErrorMap } from 'node:util';

/** Why a file operation failed, without Node's code and path: `permission denied`. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
