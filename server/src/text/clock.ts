/** In milliseconds. The first use of `performance` would load nine of Node's modules at start-up. */
export const now = (): number => process.uptime() * 1000;
