/** Asynchronous copies: `cp.async`, and the bulk and tensor copies of the tensor memory accelerator. */

import { I8, I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { hasFlag, unsignedAttribute } from '../common/operands';
import { pointerType } from '../llvm/type-queries';
import { addressSpace, hasOperand, isTrue, keyword, SPACE } from './queries';

export function registerCopies(dialect: DialectBuilder): void {
  dialect.releases(14, 16).op('nvvm.cp.async.shared.global', { parse: parseByteCopy });
  dialect.releases(14, 14).op('nvvm.cp.async.shared.global', { verify: copySize });
  dialect.releases(15, 16).op('nvvm.cp.async.shared.global', { verify: verifyBypassingCopy });
  dialect.releases(17).op('nvvm.cp.async.shared.global', { verify: verifyCopy });
  const moded = dialect.releases(22);
  moded.op('nvvm.cp.async.bulk.shared.cluster.global', { verify: verifyMulticast });
  moded.op('nvvm.cp.async.bulk.tensor.shared.cluster.global', { verify: verifyTensorLoad });
  moded.op('nvvm.cp.async.bulk.tensor.prefetch', { verify: verifyLoadCoordinates });
  moded.op('nvvm.cp.async.bulk.tensor.global.shared.cta', { verify: verifyTensorStore });
  dialect.op('nvvm.cp.async.bulk.tensor.reduce', { verify: verifyTensorReduce });
  dialect.op('nvvm.st.bulk', { verify: verifyBulkStore });
}

const modeOf = (verifier: Verifier): string => keyword(verifier.op, 'mode', 'tile');
export const rankOf = (verifier: Verifier): number => verifier.op.operandGroup('coordinates').length;

function verifyCopy(verifier: Verifier): void {
  const modifier = keyword(verifier.op, 'modifier');

  if (modifier !== 'cg' && modifier !== 'ca') verifier.failPlain('Only CG and CA cache modifiers are supported.');
  const size = copySize(verifier);
  if (modifier === 'cg' && size !== 16) verifier.failPlain('CG cache modifier is only support for 16 bytes copy.');
}

/** The form that spells no types: both operands point to bytes. */
function parseByteCopy(parser: OpParser): void {
  for (const space of [SPACE.shared, SPACE.global]) {
    parser.addOperandsOfType([parser.operand()], pointerType(I8, space));
    parser.expect(',');
  }
  parser.addAttribute('size', parser.attribute(I32));
  parser.optionalAttributes();
}

function verifyBypassingCopy(verifier: Verifier): void {
  if (copySize(verifier) !== 16 && hasFlag(verifier.op, 'bypass_l1')) {
    verifier.failPlain('bypass l1 is only support for 16 bytes copy.');
  }
}

function copySize(verifier: Verifier): number {
  const size = unsignedAttribute(verifier.op, 'size');
  return [4, 8, 16].includes(size) ? size : verifier.failPlain('expected byte size to be either 4, 8 or 16.');
}

function verifyMulticast(verifier: Verifier): void {
  if (hasOperand(verifier.op, 'multicastMask') && addressSpace(verifier.op, 'dstMem') === SPACE.shared) {
    verifier.failPlain('Multicast is not supported with shared::cta mode.');
  }
}

function verifyTensorLoad(verifier: Verifier): void {
  const { op } = verifier;
  const isCtaOnly = isTrue(op, 'isCTAOnly');
  if (hasOperand(op, 'predicate')) {
    if (isCtaOnly) verifier.failPlain('Predicate is supported only for shared::cluster mode.');
    if (!['tile', 'im2col'].includes(modeOf(verifier))) {
      verifier.failPlain('Predicate is supported only for Tile and Im2col modes.');
    }
  } else {
    const [scope, space] = isCtaOnly ? ['cta', SPACE.shared] : ['cluster', SPACE.sharedCluster];
    if (addressSpace(op, 'dstMem') !== space) {
      verifier.failPlain(`Shared::${scope} destination requires address-space ${space}.`);
    }
    verifyMulticast(verifier);
    if (isCtaOnly && hasFlag(op, 'group')) verifier.failPlain('CTAGroup is not supported with shared::cta mode.');
  }
  verifyLoadCoordinates(verifier);
}

function verifyLoadCoordinates(verifier: Verifier): void {
  verifyRank(verifier);
  const mode = modeOf(verifier);
  const rank = rankOf(verifier);
  if (mode === 'tile_gather4' && rank !== 5) verifier.failPlain('Gather4 mode expects 5 coordinates');
  const expected = mode === 'im2col' ? rank - 2 : mode.startsWith('im2col_w') ? 2 : 0;
  const provided = verifier.op.operandGroup('im2colOffsets').length;
  if (provided !== expected) verifier.failPlain(` im2col offsets expected ${expected} (provided ${provided})`);
}

function verifyTensorStore(verifier: Verifier): void {
  const { op } = verifier;
  const mode = modeOf(verifier);
  if (hasOperand(op, 'predicate')) {
    if (mode !== 'tile') verifier.failPlain('Inline-ptx lowering supported only for Tile mode.');
    if (hasOperand(op, 'l2CacheHint')) verifier.failPlain('Inline-ptx lowering unsupported with L2 cache-hint.');
  }
  if (mode === 'tile_scatter4' && rankOf(verifier) !== 5) verifier.failPlain('Scatter4 mode expects 5 coordinates');
  verifyRank(verifier);
}

function verifyTensorReduce(verifier: Verifier): void {
  if (modeOf(verifier) === 'tile_scatter4')
    verifier.failPlain('Scatter mode unsupported for CpAsyncBulkTensorReduceOp');
  verifyRank(verifier);
}

export function verifyRank(verifier: Verifier, mode = modeOf(verifier)): void {
  const rank = rankOf(verifier);
  if (rank < 1 || rank > 5) verifier.failPlain('expects coordinates between 1 to 5 dimension');
  if (mode.startsWith('im2col') && rank < 3) {
    verifier.failPlain(`to use ${mode} mode, the tensor has to be at least 3-dimensional`);
  }
}

function verifyBulkStore(verifier: Verifier): void {
  const initial = verifier.op.attribute('initVal');
  if (initial?.kind !== 'integer-attr' || initial.value === 0n) return;
  verifier.fail(`only 0 is supported for initVal, got ${BigInt.asUintN(64, initial.value)}`);
}

/** Tensor copies without a `mode`, where the presence of offsets selects im2col. */
const LOAD = 'nvvm.cp.async.bulk.tensor.shared.cluster.global';

export function registerModelessCopies(dialect: DialectBuilder): void {
  dialect.releases(17, 17).op(LOAD, { verify: limitCoordinates });
  const modeless = dialect.releases(19, 21);
  modeless.op([LOAD, 'nvvm.cp.async.bulk.tensor.prefetch'], { verify: verifyLoad });
  modeless.op('nvvm.cp.async.bulk.tensor.global.shared.cta', { verify: limitCoordinates });
}

function limitCoordinates(verifier: Verifier): void {
  if (rankOf(verifier) > 5) verifier.failPlain('Maximum 5 coordinates and dimension is supported.');
}

function verifyLoad(verifier: Verifier): void {
  const offsets = verifier.op.operandGroup('im2colOffsets').length;
  verifyRank(verifier, offsets > 0 ? 'im2col' : 'tile');
  if (offsets > 0 && offsets !== rankOf(verifier) - 2) {
    verifier.failPlain('im2col offsets must be 2 less than number of coordinates');
  }
}
