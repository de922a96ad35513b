/** Inline assembly, and the intrinsics whose types must agree in ways that their tables do not say. */
import { quoteType } from '../../ir/print';
import {
  bitWidth,
  differ,
  elementCount,
  elementTypeOrSelf,
  isOpaque,
  listsDiffer,
  withElement,
} from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { structBody } from './type-queries';

export function registerIntrinsics(dialect: DialectBuilder): void {
  dialect.op('llvm.inline_asm', { verify: verifyInlineAssembly });
  dialect.op('llvm.intr.sincos', { verify: verifySineCosine });
  dialect.op('llvm.intr.masked.gather', {
    verify: (verifier) => verifyPointerPerLane(verifier, verifier.op.results[0].type, 1),
  });
  dialect.op('llvm.intr.masked.scatter', {
    verify: (verifier) => verifyPointerPerLane(verifier, verifier.op.operand('value').type, 2),
  });
}

export function registerVectorIntrinsics(dialect: DialectBuilder): void {
  dialect.op(['llvm.intr.vector.insert', 'llvm.intr.vector.extract'], { verify: verifyVectorSizes });
  dialect.op('llvm.intr.vector.interleave2', { verify: verifyInterleave });
}

function verifyVectorSizes(verifier: Verifier): void {
  for (const { type } of [...verifier.op.operands, ...verifier.op.results]) {
    const bits = type.kind === 'vector' ? elementCount(type.shape) * (bitWidth(type.element) ?? 0) : 0;
    if (bits <= 2 ** 17) continue;
    verifier.fail('failed to verify that vectors are not bigger than 2^17 bits.', {
      code: 'type-constraint',
      hint: `${quoteType(type)} has ${bits}.`,
    });
  }
}

function verifyInterleave(verifier: Verifier): void {
  const [half, whole] = [verifier.op.operands[0].type, verifier.op.results[0].type];
  if (half.kind !== 'vector' || whole.kind !== 'vector') return;
  if (whole.shape[0] === 2 * half.shape[0] && !whole.scalable?.[0] === !half.scalable?.[0]) return;
  verifier.fail("failed to verify that result has twice as many elements as 'vec1'", {
    code: 'type-constraint',
    hint: `The operands are ${quoteType(half)}, and the result is ${quoteType(whole)}.`,
  });
}

function verifyInlineAssembly(verifier: Verifier): void {
  if (verifier.op.enumKeyword('tail_call_kind') === 'musttail') {
    verifier.fail("tail call kind 'musttail' is not supported by this operation", { code: 'invalid-attribute' });
  }
}

function verifySineCosine(verifier: Verifier): void {
  const { type } = verifier.op.operands[0];
  const result = verifier.op.results[0].type;
  if (isOpaque(result) || !listsDiffer(structBody(result) ?? [], [type, type])) return;
  verifier.fail(
    'expected result type to be an homogeneous struct with two elements matching the operand type, ' +
      `but got ${quoteType(result)}`,
    { code: 'type-constraint' },
  );
}

/** `number` is the pointers' place among the operands, counted from 1 as in MLIR's message. */
function verifyPointerPerLane(verifier: Verifier, values: Type, number: number): void {
  const pointers = verifier.op.operand('ptrs').type;
  if (values.kind !== 'vector' || isOpaque(pointers)) return;
  const expected = withElement(values, elementTypeOrSelf(pointers));
  if (!differ(pointers, expected)) return;
  verifier.fail(`expected operand #${number} type to be ${quoteType(expected)}`, { code: 'type-constraint' });
}
