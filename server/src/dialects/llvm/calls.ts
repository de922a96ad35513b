/** Matches calls with what they call. */
import { elementsOf, integersOf, stringOf, symbolPathOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque } from '../../ir/type-queries';
import type { Use } from '../../ir/value';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { declarationNote, firstMismatch, parameterNote } from '../common/function-queries';
import { verifyBranchWeights, verifySuccessorOperands } from '../common/successors';
import { parseBundlesDirective, parseCall, parseIntrinsicCall, parseInvoke } from './call-syntax';
import { signatureOf } from './functions';
import { isPointer, isVoid, voidType } from './type-queries';

const MISMATCH: ReportOptions = { code: 'signature-mismatch' };

export function registerCalls(dialect: DialectBuilder): void {
  dialect.directive('OpBundles', parseBundlesDirective);
  dialect.op('llvm.call', { parse: parseCall, verify: verifyCall });
  dialect.lacks('llvm.call', 'that a call between functions with debug information has a location');
  dialect.op('llvm.invoke', { parse: parseInvoke, verify: verifyInvoke });
  dialect.releases(21).op('llvm.call_intrinsic', { parse: parseIntrinsicCall, verify: verifyIntrinsicCall });
  dialect.op('llvm.intr.assume', { verify: verifyBundles });
}

function verifyCall(verifier: Verifier): void {
  const { op } = verifier;
  verifyBundles(verifier);
  verifyVariadicType(verifier);
  const path = symbolPathOf(op.attribute('callee'));
  if (!path) {
    const [pointer] = op.operands;
    if (!pointer) verifier.fail('must have either a `callee` attribute or at least an operand');
    if (isPointer(pointer.type) || isOpaque(pointer.type)) return;
    verifier.fail(`indirect call expects a pointer as callee: ${quoteType(pointer.type)}`, { code: 'type-constraint' });
  }
  const callee = verifier.lookUpSymbol(path);
  if (!callee) {
    verifier.fail(`'${path[0]}' does not reference a symbol in the current scope`, { code: 'undefined-symbol' });
  }
  if (callee.name !== 'llvm.func' && callee.name !== 'llvm.mlir.ifunc') {
    verifier.fail(`'${path[0]}' does not reference a valid LLVM function or IFunc`, {
      code: 'undefined-symbol',
      hint: `@${path[0]} is a '${callee.name}'.`,
      notes: [declarationNote(callee)],
    });
  }
  verifyAgainstCallee(verifier, callee);
}

function verifyAgainstCallee(verifier: Verifier, callee: Operation): void {
  const { op } = verifier;
  const typeAttribute = callee.name === 'llvm.func' ? 'function_type' : 'i_func_type';
  const { params, returnType, varArg } = signatureOf(callee, typeAttribute);
  const fail = (message: string): never => verifier.fail(message, { ...MISMATCH, notes: [declarationNote(callee)] });
  if (varArg && !op.attribute('var_callee_type')) {
    verifier.fail('missing var_callee_type attribute for vararg call', {
      hint: "Write 'vararg(!llvm.func<...>)', with the callee's type, after the operands.",
    });
  }
  const operands = argumentsOf(op);
  if (varArg ? operands.length < params.length : operands.length !== params.length) {
    const expectation = varArg ? 'varargs callee (expecting at least' : 'callee (expecting';
    fail(`incorrect number of operands (${operands.length}) for ${expectation}: ${params.length})`);
  }
  const index = firstMismatch(operands.slice(0, params.length), params);
  if (index >= 0) {
    verifier.fail(
      `operand type mismatch for operand ${index}: ${quoteType(operands[index].type)} != ${quoteType(params[index])}`,
      { ...MISMATCH, notes: [parameterNote(callee, index)] },
    );
  }
  if (isOpaque(returnType)) return;
  const [result] = op.results;
  if (isVoid(returnType)) {
    if (result) fail('calling function with void result must not produce values');
  } else if (!result) fail('expected function call to produce a value');
  else if (differ(result.type, returnType)) {
    fail(`result type mismatch: ${quoteType(result.type)} != ${quoteType(returnType)}`);
  }
}

function verifyInvoke(verifier: Verifier): void {
  const { op } = verifier;
  verifySuccessorOperands(verifier, 0, op.operandGroup('normalDestOperands'));
  verifySuccessorOperands(verifier, 1, op.operandGroup('unwindDestOperands'));
  verifyBranchWeights(verifier);
  verifyVariadicType(verifier);
  const [landing] = verifier.opsOf(verifier.successorBlock(op.successors[1]));
  if (!landing) verifier.failPlain('must have at least one operation in unwind destination');
  if (landing.name !== 'llvm.landingpad') {
    verifier.failPlain('first operation in unwind destination should be a llvm.landingpad operation', {
      notes: [{ at: landing, message: 'the block starts with this op' }],
    });
  }
  verifyBundles(verifier);
}

function verifyIntrinsicCall(verifier: Verifier): void {
  if (stringOf(verifier.op.attribute('intrin'))?.startsWith('llvm.') === false) {
    verifier.fail("intrinsic name must start with 'llvm.'", { code: 'invalid-attribute' });
  }
  verifyBundles(verifier);
}

/** Matches the call with the type in its `vararg(...)`. */
function verifyVariadicType(verifier: Verifier): void {
  const { op } = verifier;
  if (!op.attribute('var_callee_type')) return;
  const { params, returnType, varArg } = signatureOf(op, 'var_callee_type');
  if (!varArg) verifier.fail('expected var_callee_type to be a variadic function type', MISMATCH);
  const operands = argumentsOf(op);
  if (params.length > operands.length) {
    verifier.fail(`expected var_callee_type to have at most ${operands.length} parameters`, MISMATCH);
  }
  const index = firstMismatch(operands.slice(0, params.length), params);
  if (index >= 0) {
    const types = `${quoteType(params[index])} != ${quoteType(operands[index].type)}`;
    verifier.fail(`var_callee_type parameter type mismatch: ${types}`, MISMATCH);
  }
  const [result] = op.results;
  if (!result && differ(returnType, voidType())) verifier.fail('expected var_callee_type to return void', MISMATCH);
  if (result && differ(result.type, returnType)) {
    const types = `${quoteType(returnType)} != ${quoteType(result.type)}`;
    verifier.fail(`var_callee_type return type mismatch: ${types}`, MISMATCH);
  }
}

function verifyBundles(verifier: Verifier): void {
  const { op } = verifier;
  const tags = elementsOf(op.attribute('op_bundle_tags')) ?? [];
  if (tags.some(({ kind }) => kind !== 'string' && kind !== 'opaque-attr')) {
    verifier.failPlain('operand bundle tag must be a StringAttr', { code: 'invalid-attribute' });
  }
  const { length } = integersOf(op.attribute('op_bundle_sizes')) ?? notUnderstood();
  if (length === tags.length) return;
  verifier.failPlain(`expected ${length} operand bundle tags, but actually got ${tags.length}`, {
    code: 'invalid-attribute',
  });
}

const argumentsOf = (op: Operation): readonly Use[] =>
  op.operandGroup('callee_operands').slice(op.attribute('callee') ? 0 : 1);
