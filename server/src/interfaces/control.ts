/** The interfaces of ops that compute integers or decide what runs. */

export type ControlInterfaces = Record<never, never>;
