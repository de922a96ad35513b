/** Tensor copies without a `mode`, where the presence of offsets selects im2col. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { rankOf, verifyRank } from './copies';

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
