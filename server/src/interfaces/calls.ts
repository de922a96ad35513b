/** The interfaces of functions and of the ops that call or launch them. */

export type CallInterfaces = Record<never, never>;
