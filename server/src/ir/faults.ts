/** A bug of ours costs one op or one request: whoever catches it reports it here and goes on. */
type FaultHandler = (message: string) => void;

let handler: FaultHandler = (message) => {
  throw new Error(message);
};

/** Until this is called a fault is thrown, so that tests fail on it. */
export function onFault(next: FaultHandler): void {
  handler = next;
}

export function reportFault(context: string, error: unknown): void {
  handler(`internal error ${context}: ${error instanceof Error ? error.stack : String(error)}`);
}
