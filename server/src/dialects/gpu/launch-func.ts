/** `gpu.launch_func`, and the module attribute that allows it. */
import type { CallInterface } from '../../interfaces/calls';
import { symbolPathOf } from '../../ir/attribute-queries';
import { type Attribute, UNIT } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { differ } from '../../ir/type-queries';
import { INDEX } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { findKernelFault } from './kernel-check';
import { clusterSizes } from './launch';

const LAUNCH: CallInterface = {
  callee: (op) => symbolPathOf(op.attribute('kernel')),
  arguments: (op) => op.operandGroup(op.definition?.declares('kernelOperands') ? 'kernelOperands' : 'operands'),
  isLaunch: true,
};

export function registerLaunchFunc(dialect: DialectBuilder): void {
  dialect.directive('LaunchDimType', parseDimensionType);
  dialect.op('gpu.launch_func', { verify: verifyLaunchFunc, call: LAUNCH });
  dialect
    .releases(13, 13)
    .op('gpu.launch_func', { verify: (verifier) => verifyLaunchFunc(verifier, ['gpu.func', 'llvm.func']) });
  dialect.discardableAttribute(CONTAINER_MODULE, (verifier, value) =>
    verifyContainerAttribute(verifier, value, 'builtin.module'),
  );
  dialect
    .releases(13, 13)
    .discardableAttribute(CONTAINER_MODULE, (verifier, value) => verifyContainerAttribute(verifier, value, 'module'));
}

const CONTAINER_MODULE = 'gpu.container_module';

export const isModule = (op: Operation): boolean => op.name === 'builtin.module' || op.name === 'module';
const isContainer = (module: Operation): boolean => module.attribute(CONTAINER_MODULE) === UNIT;

function parseDimensionType(parser: OpParser, grid: Slot, clusterSize: Slot, ...clusterTypes: Slot[]): void {
  const type = parser.accept(':') ? parser.type() : INDEX;
  grid.types = [type];
  if (clusterSize.operands.length > 0) for (const slot of clusterTypes) slot.types = [type];
}

function verifyLaunchFunc(verifier: Verifier, kernelOps?: readonly string[]): void {
  const { op } = verifier;
  // MLIR matches a launch with its kernel only where the launch stands directly in a function of the module.
  const grandparent = op.parent?.parent;
  if (grandparent && isModule(grandparent) && isContainer(verifier.read(grandparent))) {
    const fault = findKernelFault(verifier, grandparent, kernelOps);
    if (fault) verifier.fail(fault.message, fault);
  }
  const module = verifier.enclosing(isModule) ?? verifier.fail('expected to belong to a module');
  if (!isContainer(module)) {
    verifier.fail(`expected the closest surrounding module to have the '${CONTAINER_MODULE}' attribute`, {
      missingAttribute: CONTAINER_MODULE,
      hint: `Write 'module attributes {${CONTAINER_MODULE}} { ... }' around the kernels and the host code.`,
      notes: module.parent && [{ at: module, message: 'the closest module is here' }],
    });
  }
  const sizes = clusterSizes(op);
  if (sizes.length === 3 && sizes.some(({ type }) => differ(type, sizes[0].type))) {
    verifier.fail('expects types of the cluster dimensions must be the same', { code: 'type-constraint' });
  }
}

function verifyContainerAttribute(verifier: Verifier, value: Attribute, moduleName: string): void {
  if (value !== UNIT || isModule(verifier.op)) return;
  verifier.failPlain(`expected '${CONTAINER_MODULE}' attribute to be attached to '${moduleName}'`, {
    code: 'invalid-attribute',
  });
}
