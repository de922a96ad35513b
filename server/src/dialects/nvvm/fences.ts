/** Fences, which order memory accesses within a proxy or from one proxy to another. */
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { keyword } from './queries';

/** An enum attribute, the keywords that it may have (the first where it is left out), and the message otherwise. */
type Restriction = readonly [attribute: string, allowed: readonly string[], message: string];

const ORDER: Restriction = ['order', ['acquire', 'release'], 'only acquire and release semantics are supported'];

export function registerFences(dialect: DialectBuilder): void {
  dialect.op('nvvm.fence.proxy', { verify: verifyProxy });
  dialect.op('nvvm.fence.sync_restrict', { verify: restricted(ORDER) });
  dialect.op(['nvvm.fence.proxy.acquire', 'nvvm.fence.proxy.release'], {
    verify: restricted(
      ['fromProxy', ['generic'], 'uni-directional proxies only support generic for from_proxy attribute'],
      ['toProxy', ['tensormap'], 'uni-directional proxies only support tensormap for to_proxy attribute'],
    ),
  });
  dialect.op('nvvm.fence.proxy.sync_restrict', {
    verify: restricted(
      ORDER,
      ['fromProxy', ['generic'], 'only generic is support for from_proxy attribute'],
      ['toProxy', ['async'], 'only async is supported for to_proxy attribute'],
    ),
  });
}

function restricted(...restrictions: Restriction[]): Verify {
  return (verifier) => {
    for (const [attribute, allowed, message] of restrictions) {
      if (!allowed.includes(keyword(verifier.op, attribute, allowed[0]))) verifier.fail(message);
    }
  };
}

function verifyProxy(verifier: Verifier): void {
  const kind = keyword(verifier.op, 'kind');
  const hasSpace = hasFlag(verifier.op, 'space');
  if (kind === 'tensormap') verifier.fail('tensormap proxy is not a supported proxy kind');
  if (kind === 'generic') verifier.fail('generic proxy not a supported proxy kind');
  if (kind === 'async.shared' && !hasSpace) verifier.fail('async_shared fence requires space attribute');
  if (kind !== 'async.shared' && hasSpace) verifier.fail('only async_shared fence can have space attribute');
}
