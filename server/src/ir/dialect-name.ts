/** The `gpu` of `gpu.launch`. Empty for a name without a dot. */
export const dialectOf = (name: string): string => name.slice(0, Math.max(0, name.indexOf('.')));
