/** The function that a call or launch names, and its parameters. The op may be half typed. */
import { symbolPathOf } from '../ir/attribute-queries';
import { SymbolMention } from '../ir/item';
import type { Operation } from '../ir/operation';
import { printType } from '../ir/print';
import { type Type, UNKNOWN } from '../ir/types';
import { resolveSymbol } from '../semantics/symbols';
import { symbolType } from './symbols';

export interface Callee {
  readonly path: readonly string[];
  /** A declaration's parameters have no names, and a half-typed function's no types. */
  readonly parameters: readonly { readonly name?: string; readonly type?: string }[];
  readonly results: readonly string[];
}

export const LAUNCH = 'gpu.launch_func';
export const CALLS: ReadonlySet<string> = new Set([LAUNCH, 'func.call', 'std.call', 'llvm.call', 'async.call']);

export function calleeOf(op: Operation): Callee | undefined {
  const path = symbolPathOf(op.attribute('kernel') ?? op.attribute('callee')) ?? firstReference(op);
  const target = path && resolveSymbol(op, path);
  if (!path || !target || target === op) return undefined;
  const named = target.regions[0]?.arguments ?? [];
  const type = symbolType(target);
  if (type?.kind !== 'function' && !/func$/.test(target.name)) return undefined;
  // A kernel's workgroup and private buffers are arguments of its body too, but no launch passes them.
  const inputs = type?.kind === 'function' ? type.inputs : named.map((argument) => argument.type);
  return {
    path,
    parameters: inputs.map((input, index) => ({ name: named[index]?.name, type: printed(input) })),
    results: type?.kind === 'function' ? type.results.map(printType) : [],
  };
}

function firstReference({ mentions }: Operation): readonly string[] | undefined {
  const paths = mentions.filter((each) => each instanceof SymbolMention).map(({ path }) => path);
  return paths.find((_, index) => paths[index + 1]?.length !== index + 2);
}

const printed = (type: Type): string | undefined => (type === UNKNOWN ? undefined : printType(type));
