/** The interfaces of functions and of the ops that call or launch them. */
import { heldType, symbolPathOf } from '../ir/attribute-queries';
import type { OpDefinition } from '../ir/definition';
import type { Operation } from '../ir/operation';
import type { Region } from '../ir/region';
import type { Type } from '../ir/types';
import type { Use, Value } from '../ir/value';

export interface FunctionInterface {
  /** Undefined for a declaration. */
  body(op: Operation): Region | undefined;
  /** The arguments of the body that a call passes, in order. A declaration has none. */
  parameters(op: Operation): readonly Value[];
  /** Undefined where the op's type is not MLIR's own function type, and its dialect does not say. */
  resultTypes(op: Operation): readonly Type[] | undefined;
  isKernel(op: Operation): boolean;
}

export interface CallInterface {
  /** The symbol's path. Undefined for a call through a value. */
  callee(op: Operation): readonly string[] | undefined;
  /** One for each of the callee's parameters. Undefined where it is not known which operands those are. */
  arguments(op: Operation): readonly Use[] | undefined;
  /** The callee is a kernel, which runs once in each thread of a grid. */
  readonly isLaunch: boolean;
}

export interface CallInterfaces {
  readonly function?: FunctionInterface;
  readonly call?: CallInterface;
  /** A terminator that hands all its operands to the op around it: in a function, these are the results. */
  readonly isReturnLike?: boolean;
}

const KERNEL_MARKS = ['gpu.kernel', 'nvvm.kernel', 'rocdl.kernel'];

/** The attribute is `type` before LLVM 15. */
export const functionTypeOf = (op: Operation): Type | undefined =>
  heldType(op.attribute('function_type') ?? op.attribute('type'));

export const FUNCTION: FunctionInterface = {
  body: ({ regions: [body] }) => (body && body.blocks.length > 0 ? body : undefined),
  parameters(op) {
    const type = functionTypeOf(op);
    const all = op.regions[0]?.arguments ?? [];
    // A kernel's workgroup and private buffers are arguments of its body too, but no launch passes them.
    return type?.kind === 'function' ? all.slice(0, type.inputs.length) : all;
  },
  resultTypes(op) {
    const type = functionTypeOf(op);
    return type?.kind === 'function' ? type.results : undefined;
  },
  isKernel: (op) => KERNEL_MARKS.some((mark) => op.attribute(mark)?.kind === 'unit'),
};

/** A call whose first group of operands is its arguments. */
export const CALL: CallInterface = {
  callee: (op) => symbolPathOf(op.attribute('callee')),
  arguments(op) {
    const groups = op.definition?.operands ?? [];
    if (!CALL.callee(op)) return undefined;
    return groups.length > 1 ? op.operandGroup(groups[0].name) : op.operands;
  },
  isLaunch: false,
};

/** TableGen does not say which of several groups of operands holds the arguments. */
const CALL_WITH_OTHER_OPERANDS: CallInterface = { ...CALL, arguments: () => undefined };

/** What the op's traits say, which is all that an imported dialect has. */
export function callInterfacesFromTraits(definition: OpDefinition): CallInterfaces {
  if (definition.hasTrait('FunctionOpInterface') || definition.hasTrait('FunctionLike')) return { function: FUNCTION };
  if (definition.hasTrait('CallOpInterface'))
    return { call: definition.operands.length > 1 ? CALL_WITH_OTHER_OPERANDS : CALL };
  return definition.hasTrait('ReturnLike') ? { isReturnLike: true } : {};
}
