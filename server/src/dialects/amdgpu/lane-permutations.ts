/** Ops that move values between the lanes of a wave: DPP and the row swap. */
import type { Attribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { scalarWidth, unsignedAttribute } from '../common/operands';

const QUAD_LANES = 4;
const ROW_LANES = 16;
const QUAD_EXAMPLE = 'quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32])';

export function registerLanePermutations(dialect: DialectBuilder): void {
  dialect.op('amdgpu.dpp', { verify: verifyDpp });
  dialect.op('amdgpu.permlane_swap', { verify: verifyPermlaneSwap });
}

function verifyDpp(verifier: Verifier): void {
  const { op } = verifier;
  verifyDppType(verifier);
  const kind = op.enumKeyword('kind') ?? notUnderstood();
  const argument = op.attribute('permArgument');
  if (kind === 'quad_perm') verifyQuadPermutation(verifier, argument);
  else if (kind === 'row_shl' || kind === 'row_shr' || kind === 'row_ror') verifyRowDistance(verifier, kind, argument);
  else if (argument && argument.kind !== 'unit') {
    verifier.fail('Expected unit attribute for permArgument, but found non-trivial argument', {
      hint: `${kind} is a fixed pattern and takes no argument.`,
    });
  }
}

function verifyDppType(verifier: Verifier): void {
  const { type } = verifier.op.operand('src');
  const width = scalarWidth(type);
  if (width === undefined) {
    const crash = `LLVM 22 and earlier crash on ${quoteType(type)} here`;
    verifier.fail('operand must be an integer or floating point scalar of at most 64 bits', {
      code: 'type-constraint',
      hint:
        type.kind === 'vector'
          ? `${crash}. The crash on vectors was fixed later; before that, permute each element or bitcast to an integer.`
          : `${crash}.`,
    });
  }
  if (width > 64) {
    verifier.fail('integer and floating point types larger than 64 bits are not supported', {
      code: 'type-constraint',
      hint: `${quoteType(type)} has ${width} bits.`,
    });
  }
}

function verifyQuadPermutation(verifier: Verifier, argument: Attribute | undefined): void {
  if (argument?.kind !== 'array' || argument.elements.length !== QUAD_LANES) {
    verifier.fail('quad_perm attribute must have exactly 4 elements', {
      hint: `Name the source of each of a quad's four lanes, as in ${QUAD_EXAMPLE}.`,
    });
  }
  argument.elements.forEach((element, lane) => {
    const source = int32Of(element);
    // MLIR reads any entry as an integer, with no defined outcome for another kind. `dpp-argument` reports those.
    if (source === undefined || (source >= 0 && source < QUAD_LANES)) return;
    verifier.fail('Each element of quad_perm must be in the range [0, 3]', {
      hint: `Lane ${lane} reads from ${source}, but a quad has only lanes 0, 1, 2 and 3.`,
    });
  });
}

function verifyRowDistance(verifier: Verifier, kind: string, argument: Attribute | undefined): void {
  if (!argument) {
    verifier.fail(`Attribute '${kind}' value not specified`, {
      hint: `Give the number of lanes to move by, from 1 to 15, as in ${kind}(1 : i32).`,
    });
  }
  const distance = int32Of(argument);
  if (distance !== undefined && (distance < 1 || distance >= ROW_LANES)) {
    verifier.fail('Attribute value must be between 1 and 15', {
      hint: `${kind} moves values within a row of ${ROW_LANES} lanes, and the op asks for ${distance}.`,
    });
  }
}

/** An integer of any type as the verifier sees it: sign-extended, then cut to 32 bits. */
function int32Of(attribute: Attribute): number | undefined {
  if (attribute.kind !== 'integer-attr') return undefined;
  return Number(BigInt.asIntN(Math.min(32, bitWidth(attribute.type) ?? 64), attribute.value));
}

function verifyPermlaneSwap(verifier: Verifier): void {
  const length = unsignedAttribute(verifier.op, 'row_length');
  if (length !== 16 && length !== 32) verifier.fail('row_length attribute must either be 16 or 32.');
}
