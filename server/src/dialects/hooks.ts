/** Collects what a dialect's hand-written half registers for one release. */
import type { Attribute } from '../ir/attributes';
import type { Type } from '../ir/types';
import type { OpSpec } from '../ods/schema';
import type { Verifier, Verify, VerifyDiscardable } from '../semantics/verifier';
import type { Directive } from '../syntax/directive';
import type { SyntaxHooks } from '../syntax/format/table-syntax';
import type { Parser } from '../syntax/parser';
import type { AttributeHooks, DialectBuilder, OpHooks, RegisterDialect, TypeHooks } from './builder';
import { registerDirectivesOfMain } from './llvm-main';

export class DialectHooks implements SyntaxHooks {
  readonly ops = new Map<string, OpHooks>();
  readonly types = new Map<string, TypeHooks>();
  readonly attributes = new Map<string, AttributeHooks>();
  readonly directives = new Map<string, Directive>();
  readonly parameterDirectives = new Map<string, Directive<Parser>>();
  readonly discardableAttributes = new Map<string, VerifyDiscardable>();
  readonly signatureAttributes = new Map<string, (verifier: Verifier, value: Attribute, type: Type) => void>();
  readonly traits = new Map<string, Verify>();
  readonly typeConstraints = new Map<string, (type: Type) => boolean>();
  readonly missingRules = new Map<string, string>();
  hasEveryRule = false;
  unknownType: ((mnemonic: string) => string) | undefined = undefined;
}

/** The hooks of a dialect whose ops may each get their own. */
export interface HookSource {
  /** For its types and attributes. */
  readonly dialect: DialectHooks;
  ofOp(spec: OpSpec): DialectHooks;
}

export function collectHooks(register: RegisterDialect | undefined, release: number): DialectHooks {
  const hooks = new DialectHooks();
  const builder = builderOf(hooks, release);
  register?.(builder);
  registerDirectivesOfMain(builder);
  return hooks;
}

function builderOf(hooks: DialectHooks, release: number): DialectBuilder {
  const builder: DialectBuilder = {
    // What is meant for other releases goes to hooks that nobody keeps.
    releases: (first, last = Infinity) =>
      first <= release && release <= last ? builder : builderOf(new DialectHooks(), release),
    hasEveryRule() {
      hooks.hasEveryRule = true;
    },
    lacks: (subject, rule) => hooks.missingRules.set(subject, rule),
    op(names, added) {
      for (const name of typeof names === 'string' ? [names] : names) merge(hooks.ops, name, added);
    },
    type: (name, added) => merge(hooks.types, name, added),
    attribute: (name, added) => merge(hooks.attributes, name, added),
    directive: (name, parse) => hooks.directives.set(name, parse),
    parameterDirective: (name, parse) => hooks.parameterDirectives.set(name, parse),
    unknownType(message) {
      hooks.unknownType = message;
    },
    discardableAttribute: (name, verify) => hooks.discardableAttributes.set(name, verify),
    signatureAttribute: (name, verify) => hooks.signatureAttributes.set(name, verify),
    typeConstraint: (summary, accepts) => hooks.typeConstraints.set(summary, accepts),
    trait: (name, verify) => hooks.traits.set(name, verify),
  };
  return builder;
}

function merge<Hooks>(registered: Map<string, Hooks>, name: string, added: Hooks): void {
  registered.set(name, { ...registered.get(name), ...added });
}
