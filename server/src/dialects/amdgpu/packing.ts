/** Conversions to and from packed 8-, 6- and 4-bit floats. */
import { quoteType } from '../../ir/print';
import { differ, elementTypeOrSelf } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { floatWidth, unsignedAttribute } from '../common/operands';

export function registerPacking(dialect: DialectBuilder): void {
  dialect.op(['amdgpu.packed_trunc_2xfp8', 'amdgpu.packed_stoch_round_fp8', 'amdgpu.packed_scaled_trunc'], {
    verify: verifyExistingValues,
  });
  dialect.op('amdgpu.scaled_ext_packed_matrix', { verify: verifyScalePosition });
}

function verifyExistingValues(verifier: Verifier): void {
  const existing = verifier.op.optionalOperand('existing');
  const { type } = verifier.op.result('res');
  if (existing && differ(existing.type, type)) {
    verifier.fail('existing values must have same type as result', {
      hint: `${existing.name} is ${quoteType(existing.type)} and the result is ${quoteType(type)}.`,
    });
  }
}

function verifyScalePosition(verifier: Verifier): void {
  const { op } = verifier;
  const blockSize = unsignedAttribute(op, 'blockSize');
  const byte = unsignedAttribute(op, 'firstScaleByte');
  if (floatWidth(elementTypeOrSelf(op.operand('source').type)) !== 8) {
    const otherByte = blockSize === 16 ? 1 : 2;
    if (byte === 0 || byte === otherByte) return;
    verifier.fail(`blockSize of ${blockSize} can only have firstScaleByte be 0 or ${otherByte} for f4 and f6.`);
  }
  if (blockSize === 16 && byte !== (unsignedAttribute(op, 'firstScaleLane') === 16 ? 2 : 0)) {
    verifier.fail('blockSize of 16 can only have (firstScaleLane, firstScaleByte) be (0, 0) or (16, 2) for f8.');
  }
}
