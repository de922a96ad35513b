/** Matches a `gpu.launch_func` with the kernel that it names. */
import type { Operation } from '../../ir/operation';
import { printAttribute, printType, quoteType } from '../../ir/print';
import { NOT_UNDERSTOOD, notUnderstood } from '../../ir/problem';
import type { Reader } from '../../semantics/inspector';
import type { ReportOptions } from '../../semantics/verifier';
import { declarationNote, firstMismatch, functionTypeOf, parameterNote } from '../common/function-queries';
import { isKernel } from './functions';

export interface KernelFault extends ReportOptions {
  readonly message: string;
}

/**
 * The first thing wrong with the launch being verified, whose kernel is looked up in `module`. Reports nothing.
 * Where `kernelOps` is given, only those ops can be kernels; otherwise any function can.
 */
export function findKernelFault(
  verifier: Reader,
  module: Operation,
  kernelOps?: readonly string[],
): KernelFault | undefined {
  const reference = verifier.op.attribute('kernel');
  if (reference?.kind !== 'symbol-ref') return notUnderstood();
  const [containerName] = reference.path;
  const container = verifier.lookUpSymbol([containerName], module);
  const isFlat = reference.path.length === 1;
  if (!container) {
    return {
      message: `kernel ${hasBinaries(verifier.op) ? 'container' : 'module'} '${containerName}' is undefined`,
      code: 'undefined-symbol',
      hint: isFlat ? flatReferenceHint(verifier, module, containerName) : undefined,
    };
  }
  // A binary's kernels are compiled already, so there is no signature to match.
  if (container.name === 'gpu.binary') return undefined;
  if (container.name !== 'gpu.module') {
    return {
      message: `kernel module '${containerName}' is undefined`,
      code: 'undefined-symbol',
      hint:
        `@${containerName} is a '${container.name}', not a 'gpu.module'${hasBinaries(verifier.op) ? " or 'gpu.binary'" : ''}.` +
        (isFlat ? ` ${flatReferenceHint(verifier, module, containerName)}` : ''),
      notes: [declarationNote(container)],
    };
  }

  const kernel = verifier.lookUpSymbol(reference.path, module);
  if (!kernel || kernelOps?.includes(kernel.name) === false) {
    return {
      message: `kernel function '${printAttribute(reference)}' is undefined`,
      code: 'undefined-symbol',
      notes: [declarationNote(container)],
    };
  }
  if (!kernelOps && !(kernel.definition ?? notUnderstood()).hasTrait('FunctionOpInterface')) {
    return {
      message: `referenced kernel '${printAttribute(reference)}' is not a function`,
      code: 'undefined-symbol',
      hint: isFlat ? `Name a kernel inside the module, as in @${containerName}::@kernel.` : undefined,
      notes: [{ at: kernel, message: 'see the kernel definition here', isUpstream: true }],
    };
  }
  if (!isKernel(kernel)) {
    const spelling = kernel.name === 'gpu.func' ? 'kernel' : 'attributes {gpu.kernel}';
    return {
      message: "kernel function is missing the 'gpu.kernel' attribute",
      missingAttribute: 'gpu.kernel',
      hint: `Write '${spelling}' before the body of @${kernel.symbolName}.`,
      notes: [declarationNote(kernel)],
    };
  }
  // Any other function has been lowered, and its types with it.
  return kernel.name === 'gpu.func' ? findOperandFault(verifier.op, kernel) : undefined;
}

/** `gpu.binary` came with the launch's `asyncObject`. */
const hasBinaries = ({ definition }: Operation): boolean =>
  !!definition?.operands.some(({ name }) => name === 'asyncObject');

function flatReferenceHint(verifier: Reader, module: Operation, kernel: string): string {
  const container = moduleHolding(verifier, module, kernel) ?? 'module';
  return `A kernel is named together with its gpu.module: write @${container}::@${kernel}.`;
}

function moduleHolding(verifier: Reader, module: Operation, kernel: string): string | undefined {
  try {
    for (const op of verifier.opsOf(module.regions[0].blocks[0])) {
      const name = op.name === 'gpu.module' ? verifier.read(op).symbolName : undefined;
      if (name !== undefined && verifier.lookUpSymbol([name, kernel], module)) return name;
    }
  } catch (thrown) {
    // The error is certain even where the search for a better hint is not.
    if (thrown !== NOT_UNDERSTOOD) throw thrown;
  }
  return undefined;
}

function findOperandFault(launch: Operation, kernel: Operation): KernelFault | undefined {
  // Older releases call them `operands`.
  const operands = [...launch.operandGroup('kernelOperands'), ...launch.operandGroup('operands')];
  const { inputs } = functionTypeOf(kernel);
  if (operands.length !== inputs.length) {
    return {
      message: `got ${operands.length} kernel operands but expected ${inputs.length}`,
      code: 'signature-mismatch',
      hint: `@${kernel.symbolName} takes (${inputs.map((type) => printType(type)).join(', ')}).`,
      notes: [declarationNote(kernel)],
    };
  }
  const index = firstMismatch(operands, inputs);
  if (index < 0) return undefined;
  const { name, type } = operands[index];
  return {
    message: `type of function argument ${index} does not match`,
    code: 'signature-mismatch',
    hint: `${name} has type ${quoteType(type)}, but @${kernel.symbolName} takes ${quoteType(inputs[index])}.`,
    notes: [parameterNote(kernel, index)],
  };
}
