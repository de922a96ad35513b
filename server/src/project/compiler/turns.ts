/** Lets at most one of the user's programs run on each core. The others wait in the order in which they came. */
import { availableParallelism } from 'node:os';

const waiting = new Set<() => void>();
let busy = 0;

/** A job that is cancelled while it waits is called at once, and must then start nothing. */
export async function inTurn<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  if (busy < availableParallelism()) busy++;
  else if (!(await turn(signal))) return job();
  try {
    return await job();
  } finally {
    const [next] = waiting;
    if (next) next();
    else busy--;
  }
}

/** True once a job that has ended hands its core over, and false if cancelled before. */
function turn(signal: AbortSignal | undefined): Promise<boolean> {
  return new Promise((resolve) => {
    const leave = (hasCore: boolean): void => {
      waiting.delete(start);
      signal?.removeEventListener('abort', cancel);
      resolve(hasCore);
    };
    const start = (): void => leave(true);
    const cancel = (): void => leave(false);
    waiting.add(start);
    if (signal?.aborted) cancel();
    else signal?.addEventListener('abort', cancel);
  });
}
