/** Atomic accesses and fences: their types and orderings. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, isInteger, isOpaque } from '../../ir/type-queries';
import { I1, type Type } from '../../ir/types';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { isLlvmFloat, isPointer, literalStruct } from './type-queries';

const FLOAT_OPERATIONS = ['fadd', 'fsub', 'fmin', 'fmax', 'fminimum', 'fmaximum'];
const BELOW_MONOTONIC = ['not_atomic', 'unordered'];
const RELEASING = ['release', 'acq_rel'];
const ACQUIRING = ['acquire', 'acq_rel'];
const ATOMIC_TYPES: ReportOptions = {
  code: 'type-constraint',
  hint: 'It takes a pointer, or an integer or float whose width is a power of 2 and at least 8.',
};

export function registerAtomics(dialect: DialectBuilder): void {
  dialect.op('llvm.load', { verify: (verifier) => verifyAccess(verifier, verifier.op.results[0].type, RELEASING) });
  dialect.op('llvm.store', { verify: (verifier) => verifyAccess(verifier, verifier.op.operands[0].type, ACQUIRING) });
  dialect.op('llvm.atomicrmw', { verify: verifyReadModifyWrite });
  dialect.op('llvm.cmpxchg', {
    inferResults: ({ draft }) => [exchangeResult(draft.operands[2].type)],
    verify: verifyCompareExchange,
  });
  dialect.op('llvm.fence', { verify: verifyFence });
}

function verifyAccess(verifier: Verifier, type: Type, unsupported: readonly string[]): void {
  const { op } = verifier;
  const ordering = op.attribute('ordering') ? keyword(verifier, 'ordering') : 'not_atomic';
  if (ordering === 'not_atomic') {
    if (op.attribute('syncscope')) verifier.fail('expected syncscope to be null for non-atomic access');
    return;
  }
  if (!mayBeAtomic(type)) verifier.fail(`unsupported type ${quoteType(type)} for atomic access`, ATOMIC_TYPES);
  if (unsupported.includes(ordering)) verifier.fail(`unsupported ordering '${ordering}'`);
  if (!op.attribute('alignment')) {
    verifier.fail('expected alignment for atomic access', { hint: 'Add {alignment = N : i64}, in bytes.' });
  }
}

function verifyReadModifyWrite(verifier: Verifier): void {
  const { type } = verifier.op.operand('val');
  const operation = keyword(verifier, 'bin_op');
  if (isOpaque(type)) return;
  if (FLOAT_OPERATIONS.includes(operation)) verifyFloatOperand(verifier, type);
  else if (operation === 'xchg') {
    if (!mayBeAtomic(type)) verifier.fail("unexpected LLVM IR type for 'xchg' bin_op", ATOMIC_TYPES);
  } else if (![8, 16, 32, 64].some((width) => isInteger(type, width))) {
    verifier.fail('expected LLVM IR integer type', {
      code: 'type-constraint',
      hint: `'${operation}' takes an i8, i16, i32 or i64.`,
    });
  }
  if (BELOW_MONOTONIC.includes(keyword(verifier, 'ordering'))) verifier.fail("expected at least 'monotonic' ordering");
}

function verifyFloatOperand(verifier: Verifier, type: Type): void {
  const options: ReportOptions = { code: 'type-constraint' };
  if (type.kind !== 'vector') {
    if (!isLlvmFloat(type)) verifier.fail('expected LLVM IR floating point type', options);
  } else if (type.scalable?.includes(true)) verifier.fail('expected LLVM IR fixed vector type', options);
  else if (!isLlvmFloat(type.element) && !isOpaque(type.element)) {
    verifier.fail('expected LLVM IR floating point type for vector element', options);
  }
}

function verifyCompareExchange(verifier: Verifier): void {
  const { op } = verifier;
  const { type } = op.operand('val');
  if (differ(op.results[0].type, exchangeResult(type))) {
    verifier.fail(
      'failed to verify that result #0 has an LLVM struct type consisting of the type of operand #2 and a bool',
      { code: 'type-constraint' },
    );
  }
  if (!mayBeAtomic(type)) verifier.fail('unexpected LLVM IR type', ATOMIC_TYPES);
  const failure = keyword(verifier, 'failure_ordering');
  if (BELOW_MONOTONIC.includes(keyword(verifier, 'success_ordering')) || BELOW_MONOTONIC.includes(failure)) {
    verifier.fail("ordering must be at least 'monotonic'");
  }
  if (RELEASING.includes(failure)) verifier.fail("failure ordering cannot be 'release' or 'acq_rel'");
}

function verifyFence(verifier: Verifier): void {
  if ([...BELOW_MONOTONIC, 'monotonic'].includes(keyword(verifier, 'ordering'))) {
    verifier.fail('can be given only acquire, release, acq_rel, and seq_cst orderings');
  }
}

function mayBeAtomic(type: Type): boolean {
  if (isOpaque(type) || isPointer(type)) return true;
  if (!isInteger(type) && !isLlvmFloat(type)) return false;
  // The one float that is no builtin type is ppc_fp128.
  const width = bitWidth(type) ?? 128;
  return width >= 8 && Number.isInteger(Math.log2(width));
}

const exchangeResult = (value: Type): Type => literalStruct([value, I1]);

const keyword = (verifier: Verifier, name: string): string => verifier.op.enumKeyword(name) ?? notUnderstood();
