/** `gpu.func`, `gpu.return`, and the launch sizes that any function may declare. */
import { FUNCTION } from '../../interfaces/calls';
import { heldType } from '../../ir/attribute-queries';
import { type Attribute, stringAttribute, UNIT } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printType, quoteType } from '../../ir/print';
import { I32 } from '../../ir/types';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { firstMismatch, functionTypeAttributeName, functionTypeOf } from '../common/function-queries';
import { addEntryAttributes, addSignature, parseSignature } from '../common/function-syntax';
import {
  namedSpaces,
  numberedSpaces,
  parseAttributions,
  type SpaceRule,
  verifyAttributions,
  WORKGROUP_COUNT,
  workgroupAttributionCount,
} from './attributions';

export function registerFunctions(dialect: DialectBuilder): void {
  dialect.op('gpu.func', { parse: parseFunc, verify: (verifier) => verifyFunc(verifier, namedSpaces) });
  dialect.releases(13, 15).op('gpu.func', { verify: verifyFuncWithNumberedSpaces });
  dialect.op('gpu.func', { function: { ...FUNCTION, isKernel: (op) => isKernel(op) || FUNCTION.isKernel(op) } });
  dialect.op('gpu.return', { verify: verifyReturn, isReturnLike: true });
  for (const name of ['gpu.known_block_size', 'gpu.known_grid_size']) {
    dialect.releases(16, 17).discardableAttribute(name, (verifier, value) => {
      if (verifier.op.name === 'gpu.func') verifyKnownSize(verifier, name, value);
    });
    registerKnownSize(dialect.releases(19), name);
  }
  registerKnownSize(dialect.releases(22), 'gpu.known_cluster_size');
}

function registerKnownSize(dialect: DialectBuilder, name: string): void {
  dialect.discardableAttribute(name, (verifier, value) => verifyKnownSize(verifier, name, value));
}

export const isKernel = (op: Operation): boolean =>
  op.attribute('gpu.kernel') === UNIT || (op.attribute('kernel') === UNIT && !!op.definition?.declares('kernel'));

function parseFunc(parser: OpParser): void {
  parser.addAttribute('sym_name', stringAttribute(parser.symbolName()));
  const signature = parseSignature(parser);
  if (signature.namedArguments.length < signature.inputs.length) {
    parser.failCustom('gpu.func requires named arguments', { at: signature.start });
  }
  addSignature(parser, signature);
  const attributions = parseAttributions(parser, !!parser.draft.op.definition?.declares('workgroup_attrib_attrs'));
  addEntryAttributes(parser, 'workgroup_attrib_attrs', attributions.workgroup);
  addEntryAttributes(parser, 'private_attrib_attrs', attributions.private);
  if (parser.acceptKeyword('kernel')) parser.addAttribute('gpu.kernel', UNIT);
  parser.optionalAttributesWithKeyword();
  parser.region([...signature.namedArguments, ...attributions.workgroup, ...attributions.private]);
}

function verifyFuncWithNumberedSpaces(verifier: Verifier): void {
  const { op } = verifier;
  const typeName = functionTypeAttributeName(op);
  const type = heldType(op.attribute(typeName));
  if (!type) verifier.fail(`requires a type attribute '${typeName}'`, { code: 'invalid-attribute' });
  if (type.kind !== 'function' && type.kind !== 'unknown')
    verifier.fail(`requires '${typeName}' attribute of function type`, { code: 'invalid-attribute' });
  // These releases take a function with no body for a declaration.
  if (op.regions[0].blockCount === 0) {
    verifyKernelResults(verifier);
    return;
  }
  if (!op.attribute(WORKGROUP_COUNT))
    verifier.fail(`requires attribute '${WORKGROUP_COUNT}'`, {
      code: 'invalid-attribute',
      missingAttribute: WORKGROUP_COUNT,
    });
  verifyFunc(verifier, numberedSpaces);
}

function verifyKernelResults(verifier: Verifier): void {
  if (!isKernel(verifier.op) || functionTypeOf(verifier.op).results.length === 0) return;
  verifier.fail('expected void return type for kernel function', {
    hint: 'A kernel hands its results back through a memref argument.',
  });
}

function verifyFunc(verifier: Verifier, spaceRule: SpaceRule): void {
  const { op } = verifier;
  const { inputs } = functionTypeOf(op);
  verifyKernelResults(verifier);
  const [body] = op.regions;
  if (body.blockCount === 0) verifier.fail('expected body with at least one block');
  const leastArguments = inputs.length + workgroupAttributionCount(op);
  if (body.arguments.length < leastArguments) {
    verifier.fail(`expected at least ${leastArguments} arguments to body region`, { code: 'signature-mismatch' });
  }
  const index = firstMismatch(body.arguments.slice(0, inputs.length), inputs);
  if (index >= 0) {
    verifier.fail(
      `expected body region argument #${index} to be of type ${quoteType(inputs[index])}, ` +
        `got ${quoteType(body.arguments[index].type)}`,
      { code: 'signature-mismatch' },
    );
  }
  verifyAttributions(verifier, inputs.length, spaceRule);
}

function verifyReturn(verifier: Verifier): void {
  const { operands } = verifier.op;
  const parent = verifier.parent();
  const { results } = functionTypeOf(parent);
  if (operands.length !== results.length) {
    verifier.fail(`expected ${results.length} result operands`, returnMismatch(parent, { isUpstream: true }));
  }
  const index = firstMismatch(operands, results);
  if (index >= 0) {
    verifier.fail(
      `unexpected type \`${quoteType(operands[index].type)}' for operand #${index}`,
      returnMismatch(parent),
    );
  }
}

function returnMismatch(parent: Operation, { isUpstream = false } = {}): ReportOptions {
  return {
    code: 'signature-mismatch',
    hint: `The type of @${parent.symbolName} is ${printType(functionTypeOf(parent))}.`,
    notes: [{ at: parent, message: 'return type declared here', isUpstream }],
  };
}

function verifyKnownSize(verifier: Verifier, name: string, value: Attribute): void {
  const options: ReportOptions = { code: 'invalid-attribute', hint: 'Give x, y and z, as in array<i32: 128, 1, 1>.' };
  if (value.kind !== 'dense-array' || value.element !== I32)
    verifier.fail(`${name} must be a dense i32 array`, options);
  if (value.values.length !== 3) verifier.fail(`${name} must contain exactly 3 elements`, options);
}
