/**
 * Which hand-written hooks apply to an imported dialect. They were written for a release, so they are trusted as far
 * as the imported definitions are still that release's. Beyond that a parser may try, and nothing may report an error.
 */
import { notUnderstood } from '../../ir/problem';
import { loadDialect, RELEASES } from '../../ods/load';
import type { DefinitionSpec, DialectSpec, OpSpec } from '../../ods/schema';
import { SyntaxFailure } from '../../syntax/parser';
import { HAND_WRITTEN } from '../all';
import type { AttributeHooks, OpHooks, TypeHooks } from '../builder';
import { collectHooks, DialectHooks, type HookSource } from '../hooks';
import { directiveCalls, hasSameParts, isSameDefinition, isSameDialect, isSameOp } from './likeness';

/** MLIR offers this directive to every dialect. */
const SHARED = { directive: 'DynamicIndexList', lender: 'memref' } as const;

interface Lender {
  readonly table: DialectSpec;
  readonly hooks: DialectHooks;
  /** The directive calls that its hooks were written for. */
  readonly signatures: ReadonlySet<string>;
}

export function borrowHooks(imported: DialectSpec): HookSource {
  const lender = closestRelease(imported, imported.name);
  if (lender && isSameDialect(imported, lender.table)) return { dialect: lender.hooks, ofOp: () => lender.hooks };
  const shared = closestRelease(imported, SHARED.lender);
  return {
    dialect: lender ? definitionHooks(imported, lender) : new DialectHooks(),
    ofOp(spec) {
      const old = lender?.table.op(spec.name);
      if (lender && isSameOp(spec, old)) return unchangedOpHooks(spec.name, lender.hooks);
      const hooks = new DialectHooks();
      const calls = directiveCalls(spec);
      for (const { name } of calls) {
        const from = name === SHARED.directive ? shared : lender;
        const directive = from?.hooks.directives.get(name);
        const fits = calls.every((call) => call.name !== name || from?.signatures.has(call.signature));
        if (directive && fits) hooks.directives.set(name, tentative(directive));
      }
      const { parse, resolvesOperandsLast } = lender?.hooks.ops.get(spec.name) ?? {};
      if (parse && old && spec.customParser && hasSameParts(spec, old)) {
        hooks.ops.set(spec.name, { parse: tentative(parse), resolvesOperandsLast });
      }
      return hooks;
    },
  };
}

/** The release of a built-in dialect that has the most ops in common with the imported one; of equals, the newest. */
function closestRelease(imported: DialectSpec, name: string): Lender | undefined {
  const [closest] = RELEASES.toReversed()
    .flatMap((release) => {
      const table = loadDialect(name, release);
      const common = imported.opNames.filter((op) => table?.op(op) && isSameOp(imported.op(op), table.op(op)));
      return table ? { release, table, score: common.length } : [];
    })
    .sort((left, right) => right.score - left.score);
  if (!closest) return undefined;
  const { release, table } = closest;
  const calls = table.opNames.flatMap((op) => directiveCalls(table.op(op) as OpSpec));
  return {
    table,
    hooks: collectHooks(HAND_WRITTEN.get(name), release),
    signatures: new Set(calls.map(({ signature }) => signature)),
  };
}

/** The op is the same, but the ops, types and attributes that its hooks look at may not be. */
function unchangedOpHooks(name: string, lent: DialectHooks): DialectHooks {
  const hooks = new DialectHooks();
  const own: OpHooks = lent.ops.get(name) ?? {};
  hooks.ops.set(name, {
    ...own,
    parse: own.parse && tentative(own.parse),
    inferResults: own.inferResults && tentative(own.inferResults),
    verify: own.verify && faultless(own.verify),
  });
  for (const [trait, verify] of lent.traits) hooks.traits.set(trait, faultless(verify));
  for (const [directive, parse] of lent.directives) hooks.directives.set(directive, tentative(parse));
  return hooks;
}

function definitionHooks(imported: DialectSpec, { table, hooks: lent }: Lender): DialectHooks {
  const hooks = new DialectHooks();
  const lend = <Hooks extends TypeHooks | AttributeHooks>(
    kind: 'type' | 'attribute',
    from: ReadonlyMap<string, Hooks>,
    to: Map<string, Hooks>,
  ): void => {
    for (const [name, own] of from) {
      const spec: DefinitionSpec | undefined = imported[kind](name);
      if (!isSameDefinition(spec, table[kind](name))) continue;
      const parse = own.parse && tentative(own.parse as (...parts: unknown[]) => unknown);
      // Nothing shows whether one that exists only in C++ has changed.
      to.set(name, { parse, verify: spec && own.verify } as Hooks);
    }
  };
  lend('type', lent.types, hooks.types);
  lend('attribute', lent.attributes, hooks.attributes);
  return hooks;
}

/** What the hook cannot read is left opaque. */
function tentative<Arguments extends unknown[], Result>(
  hook: (...parts: Arguments) => Result,
): (...parts: Arguments) => Result {
  return guarded(hook, (thrown) => thrown instanceof SyntaxFailure || thrown instanceof Error);
}

/** A verifier that trips over a changed neighbour stays silent. */
function faultless<Arguments extends unknown[]>(hook: (...parts: Arguments) => void): (...parts: Arguments) => void {
  return guarded(hook, (thrown) => thrown instanceof Error);
}

function guarded<Arguments extends unknown[], Result>(
  hook: (...parts: Arguments) => Result,
  isSilenced: (thrown: unknown) => boolean,
): (...parts: Arguments) => Result {
  return (...parts) => {
    try {
      return hook(...parts);
    } catch (thrown) {
      if (isSilenced(thrown)) notUnderstood();
      throw thrown;
    }
  };
}
