/** Lays the user's imported dialects over the built-in ones of every release. */
import type { DialectSpec } from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import type { HookSource } from '../hooks';
import { builtinTables, Registry } from '../registry';
import { borrowHooks } from './borrowed-hooks';

export function rulesWith(dialects: readonly DialectSpec[]): (release: number) => Rules {
  const imported = new Map(dialects.map((dialect) => [dialect.name, dialect]));
  const borrowed = new Map<string, HookSource>();
  const hooks = (name: string): HookSource | undefined => {
    const dialect = imported.get(name);
    if (dialect && !borrowed.has(name)) borrowed.set(name, borrowHooks(dialect));
    return borrowed.get(name);
  };
  const byRelease = new Map<number, Rules>();
  return (release) => {
    let rules = byRelease.get(release);
    if (!rules) {
      const builtin = builtinTables(release);
      rules = new Registry(release, {
        dialectNames: [...new Set([...builtin.dialectNames, ...imported.keys()])],
        table: (name) => imported.get(name) ?? builtin.table(name),
        hooks,
      });
      byRelease.set(release, rules);
    }
    return rules;
  };
}
