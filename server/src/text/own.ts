/** A look-up by a user's word, for which `constructor` and `__proto__` are keys like any other. */
export const own = <T>(table: Readonly<Record<string, T>>, key: string | undefined): T | undefined =>
  key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
