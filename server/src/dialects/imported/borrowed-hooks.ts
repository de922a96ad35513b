/**
 * Which hand-written hooks apply to an imported dialect. They were written for a release, so they are trusted as far
 * as the imported definitions are still that release's. Beyond that a parser may try, and nothing may report an error.
 */
import { notUnderstood } from '../../ir/problem';
import { CORE_DIALECTS, loadDialect, RELEASES } from '../../ods/load';
import type { DefinitionSpec, DialectSpec, OpSpec } from '../../ods/schema';
import { SyntaxFailure } from '../../syntax/parser';
import { HAND_WRITTEN } from '../all';
import type { AttributeHooks, OpHooks, TypeHooks } from '../builder';
import { collectHooks, DialectHooks, type HookSource } from '../hooks';
import { hasLoosenedRules } from '../llvm-main/loosened-rules';
import { LLVM_MAIN } from '../llvm-main/release';
import { builtinTables } from '../registry';
import { directiveCalls, hasSameParts, isSameDefinition, isSameDialect, isSameOp } from './likeness';
import { sharedDirective, sharedParser } from './shared-syntax';

interface Lender {
  readonly table: DialectSpec;
  readonly hooks: DialectHooks;
  /** The directive calls that its hooks were written for. */
  readonly signatures: ReadonlySet<string>;
}

export function borrowHooks(imported: DialectSpec): HookSource {
  const release = closestRelease(imported);
  const closest = lenderOf(imported.name, release);
  if (closest && isSameDialect(imported, closest.table)) return { dialect: closest.hooks, ofOp: () => closest.hooks };
  // One that has moved on from the newest release may have what is known of LLVM main.
  const main = release === LLVM_MAIN - 1 ? lenderOf(imported.name, LLVM_MAIN) : undefined;
  const lenders = [main, closest].filter((lender) => lender !== undefined);
  // Only the core dialects' rules are known to have held, release after release, for as long as the op was the same.
  const verifies = CORE_DIALECTS.has(imported.name);
  return {
    dialect: closest ? definitionHooks(imported, closest, verifies) : new DialectHooks(),
    ofOp(spec) {
      const same = lenders.find(({ table }) => isSameOp(spec, table.op(spec.name)));
      return same ? unchangedOpHooks(spec.name, same.hooks, verifies) : changedOpHooks(spec, lenders);
    },
  };
}

/** The release of a built-in dialect that has the most ops in common with the imported one; of equals, the newest. */
function closestRelease(imported: DialectSpec): number {
  const scores = RELEASES.map((release) => {
    const table = loadDialect(imported.name, release);
    return table ? imported.opNames.filter((op) => isSameOp(imported.op(op), table.op(op))).length : -1;
  });
  return RELEASES[scores.lastIndexOf(Math.max(...scores))];
}

function lenderOf(name: string, release: number): Lender | undefined {
  const table = builtinTables(release).table(name);
  if (!table) return undefined;
  const calls = table.opNames.flatMap((op) => directiveCalls(table.op(op) as OpSpec));
  return {
    table,
    hooks: collectHooks(HAND_WRITTEN.get(name), release),
    signatures: new Set(calls.map(({ signature }) => signature)),
  };
}

/** The op is the same, but the ops, types and attributes that its hooks look at may not be. */
function unchangedOpHooks(name: string, lent: DialectHooks, verifies: boolean): DialectHooks {
  const hooks = new DialectHooks();
  const own: OpHooks = lent.ops.get(name) ?? {};
  hooks.ops.set(name, {
    ...own,
    parse: own.parse && tentative(own.parse),
    inferResults: own.inferResults && tentative(own.inferResults),
    verify: verifies && own.verify && !hasLoosenedRules(name) ? faultless(own.verify) : undefined,
  });
  if (verifies) for (const [trait, verify] of lent.traits) hooks.traits.set(trait, faultless(verify));
  for (const [directive, parse] of lent.directives) hooks.directives.set(directive, tentative(parse));
  return hooks;
}

function changedOpHooks(spec: OpSpec, lenders: readonly Lender[]): DialectHooks {
  const hooks = new DialectHooks();
  const calls = directiveCalls(spec);
  for (const { name } of calls) {
    const signatures = calls.flatMap((call) => (call.name === name ? call.signature : []));
    const fitting = lenders.find((lender) => signatures.every((each) => lender.signatures.has(each)));
    const directive = fitting?.hooks.directives.get(name) ?? sharedDirective(name, signatures);
    if (directive) hooks.directives.set(name, tentative(directive));
  }
  const lender = lenders.find(({ table }) => {
    const old = table.op(spec.name);
    return old && spec.customParser && hasSameParts(spec, old);
  });
  const { parse = sharedParser(spec), resolvesOperandsLast } = lender?.hooks.ops.get(spec.name) ?? {};
  if (parse) hooks.ops.set(spec.name, { parse: tentative(parse), resolvesOperandsLast });
  // A launch has no trait that says so, and stays a launch whatever operands it gains.
  const call = lenders.map((each) => each.hooks.ops.get(spec.name)?.call).find((each) => each?.isLaunch);
  if (call) hooks.ops.set(spec.name, { ...hooks.ops.get(spec.name), call });
  return hooks;
}

function definitionHooks(imported: DialectSpec, { table, hooks: lent }: Lender, verifies: boolean): DialectHooks {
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
      to.set(name, { parse, verify: spec && verifies ? own.verify : undefined } as Hooks);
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
