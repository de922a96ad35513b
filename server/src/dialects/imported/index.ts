/** Lays the user's imported dialects over the built-in ones of every release. */
import type { DialectSpec } from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import { HAND_WRITTEN } from '../all';
import { collectHooks, type HookSource } from '../hooks';
import { builtinTables, Registry } from '../registry';
import { borrowHooks } from './borrowed-hooks';
import { isSameDefinition } from './likeness';

/** Projects add to this dialect, so a table of it adds to the built-in one. Any other replaces it. */
const EXTENDED = 'transform';

export function rulesWith(dialects: readonly DialectSpec[]): (release: number) => Rules {
  const imported = new Map(dialects.map((dialect) => [dialect.name, dialect]));
  const extensions = dialects.filter(({ name }) => name === EXTENDED);
  if (extensions.length > 0) imported.set(EXTENDED, extensions.reduce(extended));
  const borrowed = new Map<string, HookSource>();
  const borrowedFor = (dialect: DialectSpec): HookSource => {
    const source = borrowed.get(dialect.name) ?? borrowHooks(dialect);
    borrowed.set(dialect.name, source);
    return source;
  };
  const byRelease = new Map<number, Rules>();
  return (release) => {
    let rules = byRelease.get(release);
    if (!rules) {
      const builtin = builtinTables(release);
      let ofExtended: HookSource | undefined;
      rules = new Registry(release, {
        dialectNames: [...new Set([...builtin.dialectNames, ...imported.keys()])],
        table(name) {
          const own = imported.get(name);
          return own && name === EXTENDED ? extended(builtin.table(name) ?? own, own) : (own ?? builtin.table(name));
        },
        hooks(name) {
          const own = imported.get(name);
          if (!own || name !== EXTENDED) return own && borrowedFor(own);
          ofExtended ??= extendedHooks(builtin.table(name), own, borrowedFor(own), release);
          return ofExtended;
        },
      });
      byRelease.set(release, rules);
    }
    return rules;
  };
}

function extended(base: DialectSpec, extension: DialectSpec): DialectSpec {
  const both = (list: `${'op' | 'type' | 'attribute' | 'enum'}Names`): string[] =>
    [...new Set([...base[list], ...extension[list]])].sort();
  return {
    ...base,
    isOpen: true,
    allowsUnknownOps: true,
    opNames: both('opNames'),
    typeNames: both('typeNames'),
    attributeNames: both('attributeNames'),
    enumNames: both('enumNames'),
    op: (name) => extension.op(name) ?? base.op(name),
    type: (name) => extension.type(name) ?? base.type(name),
    attribute: (name) => extension.attribute(name) ?? base.attribute(name),
    enum: (name) => extension.enum(name) ?? base.enum(name),
  };
}

/** What the extension leaves alone keeps the release's hooks. */
function extendedHooks(
  base: DialectSpec | undefined,
  extension: DialectSpec,
  borrowed: HookSource,
  release: number,
): HookSource {
  const hooks = collectHooks(HAND_WRITTEN.get(EXTENDED), release);
  for (const kind of ['type', 'attribute'] as const) {
    for (const name of extension[`${kind}Names`]) {
      if (!isSameDefinition(extension[kind](name), base?.[kind](name))) hooks[`${kind}s`].delete(name);
    }
  }
  return { dialect: hooks, ofOp: (spec) => (extension.op(spec.name) ? borrowed.ofOp(spec) : hooks) };
}
