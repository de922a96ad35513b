/** `prefetch`, which brings either a tensor map or a cache line closer. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { addressSpace, hasOperand, keyword, optionalKeyword, SPACE } from './queries';

export function registerPrefetch(dialect: DialectBuilder): void {
  dialect.releases(21, 21).op('nvvm.prefetch', {
    verify: (verifier) =>
      verifyCacheOptions(verifier, keyword(verifier.op, 'cacheLevel'), addressSpace(verifier.op, 'addr')),
  });
  dialect.releases(22).op('nvvm.prefetch', { verify: verifyPrefetch });
}

const CACHED_SPACES: readonly number[] = [SPACE.generic, SPACE.global, SPACE.local];

function verifyPrefetch(verifier: Verifier): void {
  const { op } = verifier;
  const level = optionalKeyword(op, 'cacheLevel');
  const isTensorMap = hasFlag(op, 'tensormap');
  if (level && isTensorMap) verifier.fail('cannot specify both tensormap and cache level');
  if (level) verifyCacheLine(verifier, level, addressSpace(op, 'addr'));
  else if (isTensorMap) verifyTensorMap(verifier, addressSpace(op, 'addr'));
  else verifier.fail('requires specification of either cache level or tensormap');
}

function verifyTensorMap(verifier: Verifier, space: number): void {
  const { op } = verifier;
  if (space !== SPACE.generic && space !== SPACE.constant)
    verifier.fail('prefetch tensormap requires a generic or constant pointer');
  if (hasFlag(op, 'evictPriority')) verifier.fail('prefetch tensormap does not support eviction priority');
  if (hasFlag(op, 'in_param_space') && space !== SPACE.generic) {
    verifier.fail('in_param_space can only be specified for a generic pointer');
  }
}

function verifyCacheLine(verifier: Verifier, level: string, space: number): void {
  const { op } = verifier;
  if (!CACHED_SPACES.includes(space))
    verifier.fail('prefetch to cache level requires a generic, global, or local pointer');
  verifyCacheOptions(verifier, level, space);
  if (hasOperand(op, 'predicate')) verifier.fail('predicate supported only on prefetch tensormap');
}

function verifyCacheOptions(verifier: Verifier, level: string, space: number): void {
  const { op } = verifier;
  if (hasFlag(op, 'uniform')) {
    if (level !== 'L1') verifier.fail('unsupported cache level, the only supported uniform cache level is L1');
    if (space !== SPACE.generic) verifier.fail('prefetch to uniform cache requires a generic pointer');
  }
  const priority = optionalKeyword(op, 'evictPriority');
  if (priority) {
    if (level !== 'L2') verifier.fail('cache eviction priority supported only for cache level L2');
    if (space !== SPACE.global) verifier.fail('cache eviction priority requires a global pointer');
    if (priority !== 'evict_normal' && priority !== 'evict_last') {
      verifier.fail('unsupported cache eviction priority, only evict_last and evict_normal are supported');
    }
  }
}
