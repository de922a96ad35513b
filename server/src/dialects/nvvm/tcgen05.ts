/** The fifth generation of tensor cores, and their tensor memory. */
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag, valueCount } from '../common/operands';
import { isPointer } from '../llvm/type-queries';
import { hasOperand, keyword, resultType } from './queries';

export function registerTcgen05(dialect: DialectBuilder): void {
  dialect.op('nvvm.tcgen05.cp', { verify: verifyCopy });
  dialect.releases(21, 21).op('nvvm.tcgen05.ld', {
    verify: (verifier) => verifyTransfer(verifier, 'result type', resultType(verifier.op)),
  });
  dialect.releases(22).op('nvvm.tcgen05.ld', { verify: verifyLoad });
  dialect.op('nvvm.tcgen05.st', {
    verify: (verifier) => verifyTransfer(verifier, 'input', verifier.op.operand('val').type),
  });
  dialect.op(['nvvm.tcgen05.mma', 'nvvm.tcgen05.mma.sp'], { verify: verifyMultiply });
  dialect.op(['nvvm.tcgen05.mma.block_scale', 'nvvm.tcgen05.mma.sp.block_scale'], { verify: verifyBlockScale });
}

/** The shapes that need a multicast. The others allow none. */
const MULTICASTS: Readonly<Record<string, readonly string[] | undefined>> = {
  '64x128b': ['warpx2_01_23', 'warpx2_02_13'],
  '32x128b': ['warpx4'],
};
const FEWEST_REGISTERS: Readonly<Record<string, number | undefined>> = { '16x128b': 2, '16x256b': 4 };
const SHAPE_WITH_OFFSET = '16x32bx2';
const OUTPUT_LANE_WORDS: Readonly<Record<string, number>> = { cta_1: 4, cta_2: 8 };

const shapeOf = (verifier: Verifier): string => keyword(verifier.op, 'shape').slice('shape_'.length);

function verifyCopy(verifier: Verifier): void {
  const shape = shapeOf(verifier);
  const required = MULTICASTS[shape];
  if ((required ?? ['none']).includes(keyword(verifier.op, 'multicast', 'none'))) return;
  const problem = required ? `Shape ${shape} requires multicast ${required.join(' or ')}` : 'Invalid multicast type';
  verifier.failPlain(`${problem} for tcgen05.cp Op`);
}

function verifyLoad(verifier: Verifier): void {
  if (shapeOf(verifier) !== SHAPE_WITH_OFFSET && hasOperand(verifier.op, 'offset')) {
    verifier.failPlain(`offset argument is only supported for shape ${SHAPE_WITH_OFFSET}`);
  }
  verifyTransfer(verifier, 'result type', resultType(verifier.op));
}

function verifyTransfer(verifier: Verifier, role: string, type: Type): void {
  const { op } = verifier;
  const shape = shapeOf(verifier);
  if (shape === SHAPE_WITH_OFFSET && !hasOperand(op, 'offset'))
    verifier.failPlain(`shape ${shape} requires offset argument`);
  const length = isOpaque(type) ? notUnderstood() : valueCount(type);
  const fewest = FEWEST_REGISTERS[shape] ?? 1;
  if (length >= fewest) return;
  verifier.failPlain(
    `invalid ${role} length ${length} for shape shape_${shape} in ${op.name.slice('nvvm.'.length)} Op`,
    {
      hint: `This shape moves at least ${fewest} values.`,
    },
  );
}

function verifyMultiply(verifier: Verifier): void {
  const { op } = verifier;
  const mask = op.optionalOperand('disableOutputLane')?.type;
  const group = keyword(op, 'ctaGroup');
  if (mask?.kind === 'vector' && valueCount(mask) !== OUTPUT_LANE_WORDS[group]) {
    verifier.failPlain(`Disable Output Lane of length ${valueCount(mask)} is incompatible with CtaGroupAttr`, {
      hint: `${group} takes ${OUTPUT_LANE_WORDS[group]} values.`,
    });
  }
  if (!hasFlag(op, 'aShift')) return;
  const { type } = op.operand('matrixA');
  if (!isPointer(type) && !isOpaque(type))
    verifier.failPlain('A-shift can be applied only when matrix A is in tensor memory');
  if (['fill', 'use'].includes(keyword(op, 'collectorOp', 'discard'))) {
    verifier.failPlain('Cannot use collector buffer operation fill or use with ashift');
  }
}

function verifyBlockScale(verifier: Verifier): void {
  const kind = keyword(verifier.op, 'kind');
  const scale = keyword(verifier.op, 'blockScale', 'default');
  if (kind === 'mxf4nvf4' && scale === 'default') verifier.failPlain('mxf4nvf4 requires block scale attribute');
  if (kind !== 'mxf4nvf4' && scale === 'block16') verifier.failPlain(`${kind} kind does not support block16 attribute`);
}
