/** The function that a call or launch names, and its parameters. The op may be half typed. */
import { interfacesOf } from '../../interfaces/meaning';
import { symbolPathOf } from '../../ir/attribute-queries';
import { SymbolMention } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { type Type, UNKNOWN } from '../../ir/types';
import { resolveSymbol } from '../../semantics/symbols';
import { symbolType } from './symbols';

export interface Callee {
  readonly path: readonly string[];
  /** A declaration's parameters have no names, and a half-typed function's no types. */
  readonly parameters: readonly { readonly name?: string; readonly type?: string }[];
  readonly results: readonly string[];
}

/** By the op's kind, so that a half-typed call counts too. */
export const isCall = (op: Operation): boolean => interfacesOf(op.definition).call !== undefined;
export const isLaunch = (op: Operation): boolean => interfacesOf(op.definition).call?.isLaunch === true;
export const isFunction = (op: Operation): boolean => interfacesOf(op.definition).function !== undefined;

export function calleeOf(op: Operation): Callee | undefined {
  const path = calleePathOf(op) ?? firstReference(op)?.path;
  const target = path && resolveSymbol(op, path);
  if (!path || !target || target === op) return undefined;
  const named = target.regions[0]?.arguments ?? [];
  const type = symbolType(target);
  if (type?.kind !== 'function' && !isFunction(target) && !/func$/.test(target.name)) return undefined;
  // A kernel's workgroup and private buffers are arguments of its body too, but no launch passes them.
  const inputs = type?.kind === 'function' ? type.inputs : named.map((argument) => argument.type);
  return {
    path,
    parameters: inputs.map((input, index) => ({ name: named[index]?.name, type: printed(input) })),
    results: type?.kind === 'function' ? type.results.map(printType) : [],
  };
}

export const calleePathOf = (op: Operation): readonly string[] | undefined =>
  symbolPathOf(op.attribute('callee') ?? op.attribute('kernel'));

/** The last step of an op's first symbol reference: what it calls, where it is not parsed. */
export function firstReference(op: Operation): SymbolMention | undefined {
  const mentions = op.mentions.filter((each) => each instanceof SymbolMention);
  return mentions.find((each, at) => !each.isDefinition && (mentions[at + 1]?.path.length ?? 1) === 1);
}

const printed = (type: Type): string | undefined => (type === UNKNOWN ? undefined : printType(type));
