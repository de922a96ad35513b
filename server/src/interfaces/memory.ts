/** The interfaces of ops that make, view, read or write buffers. */

export type MemoryInterfaces = Record<never, never>;
