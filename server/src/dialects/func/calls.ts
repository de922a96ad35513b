/** The ops that name a function: `func.call` and `func.constant`. */
import { symbolPathOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import type { ReportOptions, Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { declarationNote, firstMismatch, functionTypeOf, parameterNote } from '../common/function-queries';

export function registerCalls(dialect: DialectBuilder): void {
  dialect.op('func.call', { verify: callVerifier('func.func') });
  dialect
    .releases(15, 19)
    .op('func.constant', { verify: (verifier) => verifyReferenceInModule(verifier, 'func.func') });
  dialect.releases(20).op('func.constant', { verify: (verifier) => verifyReference(verifier, 'func.func') });
}

/** `functionOp` names the op that a callee must be. */
export function callVerifier(functionOp: string, noun = 'function'): Verify {
  const message = (name: string): string => `'${name}' does not reference a valid ${noun}`;
  return (verifier) => verifyCall(verifier, resolveFunction(verifier, functionOp, 'callee', message));
}

/** For a constant that seeks its function in the nearest `module`, past other symbol tables such as `gpu.module`. */
export function verifyReferenceInModule(verifier: Verifier, functionOp: string): void {
  verifyReference(verifier, functionOp, verifier.enclosing(({ name }) => name === 'builtin.module') ?? notUnderstood());
}

function verifyReference(verifier: Verifier, functionOp: string, scope?: Operation): void {
  const message = (name: string): string => `reference to undefined function '${name}'`;
  const target = resolveFunction(verifier, functionOp, 'value', message, scope);
  if (differ(functionTypeOf(target), verifier.op.results[0].type)) {
    verifier.fail('reference to function with mismatched type', mismatch(target));
  }
}

function verifyCall(verifier: Verifier, callee: Operation): void {
  const { operands, results } = verifier.op;
  const type = functionTypeOf(callee);
  if (operands.length !== type.inputs.length)
    verifier.fail('incorrect number of operands for callee', mismatch(callee));
  const operand = firstMismatch(operands, type.inputs);
  if (operand >= 0) {
    verifier.fail(
      `operand type mismatch: expected operand type ${quoteType(type.inputs[operand])}, ` +
        `but provided ${quoteType(operands[operand].type)} for operand number ${operand}`,
      { code: 'signature-mismatch', notes: [parameterNote(callee, operand)] },
    );
  }
  if (results.length !== type.results.length) verifier.fail('incorrect number of results for callee', mismatch(callee));
  const result = firstMismatch(results, type.results);
  if (result < 0) return;
  const at = verifier.op;
  verifier.fail(`result type mismatch at index ${result}`, {
    ...mismatch(callee),
    notes: [
      declarationNote(callee),
      {
        at,
        message: `      op result types: ${results.map((each) => quoteType(each.type)).join(', ')}`,
        isUpstream: true,
      },
      {
        at,
        message: `function result types: ${type.results.map((each) => quoteType(each)).join(', ')}`,
        isUpstream: true,
      },
    ],
  });
}

function resolveFunction(
  verifier: Verifier,
  functionOp: string,
  attribute: string,
  message: (name: string) => string,
  scope?: Operation,
): Operation {
  const path = symbolPathOf(verifier.op.attribute(attribute)) ?? notUnderstood();
  const target = verifier.lookUpSymbol(path, scope);
  if (target?.name === functionOp) return target;
  return verifier.fail(message(path[0]), {
    code: 'undefined-symbol',
    hint: target && `@${path[0]} is a '${target.name}', not a '${functionOp}'.`,
    notes: target && [declarationNote(target)],
  });
}

function mismatch(target: Operation): ReportOptions {
  return {
    code: 'signature-mismatch',
    hint: `The type of @${target.symbolName} is ${printType(functionTypeOf(target))}.`,
    notes: [declarationNote(target)],
  };
}
