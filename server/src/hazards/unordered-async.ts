import { bufferOf, isFree, MOST_USES } from '../dataflow/buffers';
import type { Operation } from '../ir/operation';
import type { Reader } from '../semantics/inspector';
import { COPIES_TO_HOST, checkQueuedCopy } from './acc/queues';
import { hazard, type Site } from './hazard';
import { precedes } from './memory/order';
import {
  destroys,
  isTransfer,
  kernelStores,
  overlap,
  type StreamAccess,
  streamAccessesOf,
} from './memory/stream-accesses';
import { isPendingAt, isToken, tokenOf } from './memory/tokens';

/** Every transfer of a buffer lists its uses, so this bounds a square. */
const MOST_USES_FOR_TRANSFER = 128;
const MOST_EARLIER_ACCESSES = 32;

export const unorderedAsync = hazard('unordered-async', {
  summary: 'A buffer is freed, overwritten or read without waiting for an earlier async use of it.',
  explanation:
    'Only tokens order async ops; their order in the text does not. A dealloc, copy or memset is reported when no ' +
    'chain of tokens and no host `gpu.wait` lies between it and an earlier use, and so is a kernel that stores to a ' +
    'buffer while it is being copied. Two kernels may share a buffer, and a token that goes to a call or an unknown ' +
    "op counts as waited for. Ops that take one token and drop their own are read as one stream. Add the earlier op's token to the dependencies. " +
    'In OpenACC, a host read is reported that follows an async `copyout` or `update` with no wait for that queue.',
  bad: `func.func @fetch(%host: memref<8xi32>, %device: memref<8xi32>) {
  %start = gpu.wait async
  %copied = gpu.memcpy async [%start] %host, %device : memref<8xi32>, memref<8xi32>
  %freed = gpu.dealloc async [%start] %device : memref<8xi32>
  gpu.wait [%copied, %freed]
  return
}`,
  good: `func.func @fetch(%host: memref<8xi32>, %device: memref<8xi32>) {
  %start = gpu.wait async
  %copied = gpu.memcpy async [%start] %host, %device : memref<8xi32>, memref<8xi32>
  %freed = gpu.dealloc async [%copied] %device : memref<8xi32>
  gpu.wait [%freed]
  return
}`,
  // Launches are many, so the transfer before one checks it.
  ops: ['gpu.dealloc', 'gpu.memcpy', 'gpu.memset', ...COPIES_TO_HOST],
  inspect(reader, site) {
    const { op } = reader;
    if (COPIES_TO_HOST.includes(op.name)) checkQueuedCopy(reader, site);
    if (!tokenOf(op)) return;
    for (const operand of op.operands) {
      if (isToken(operand) || !operand.type.kind.includes('memref')) continue;
      const most = isFree(op) ? MOST_USES : MOST_USES_FOR_TRANSFER;
      const accesses = streamAccessesOf(reader, bufferOf(reader, operand), most);
      const index = accesses.findIndex(({ use }) => use === operand);
      if (index < 0) continue;
      const own = accesses[index];
      if (destroys(own))
        checkEarlier(reader, site, own, accesses.slice(Math.max(0, index - MOST_EARLIER_ACCESSES), index));
      if (isTransfer(op)) checkNextKernel(reader, site, own, accesses.slice(index + 1));
    }
  },
});

function checkEarlier(reader: Reader, site: Site, own: StreamAccess, earlier: readonly StreamAccess[]): void {
  const finished = new Set<Operation>();
  for (const other of earlier.toReversed()) {
    const { issuer } = other;
    if (finished.has(issuer) || !overlap(reader, own, other) || !precedes(reader, issuer, own.op)) continue;
    // That is a use after a dealloc.
    if (isFree(issuer)) return;
    if (isPendingAt(reader, other.token, own.op, finished)) {
      if (!shareStream(reader, own, other)) warn(site, own, other);
      return;
    }
    // An overwrite has checked what came before it.
    if (destroys(other) && !other.part && issuer.region === own.op.region) return;
    finished.add(issuer);
  }
}

function checkNextKernel(reader: Reader, site: Site, own: StreamAccess, later: readonly StreamAccess[]): void {
  const launch = later[0]?.issuer;
  if (!launch?.name.startsWith('gpu.launch') || !precedes(reader, own.op, launch)) return;
  if (!isPendingAt(reader, own.token, launch)) return;
  const store = later.find(
    (each) => each.issuer === launch && overlap(reader, own, each) && kernelStores(reader, each),
  );
  if (store && !shareStream(reader, store, own)) warn(site, store, own);
}

/** Some programs hand one token to every op and drop the results. The lowering makes it a stream, which keeps order. */
function shareStream(reader: Reader, first: StreamAccess, second: StreamAccess): boolean {
  const [a, b] = [first, second].map(({ issuer }) => issuer.operands.filter(isToken).map((use) => reader.value(use)));
  return a.some((token) => b.includes(token)) && [first, second].every(({ token }) => reader.uses(token, 0));
}

function warn(site: Site, later: StreamAccess, earlier: StreamAccess): void {
  const { issuer, token } = earlier;
  const fate = isFree(later.op) ? 'freed' : 'overwritten';
  site.warn(`${later.use.name} is ${fate} while an earlier '${issuer.name}' may still be using it`, {
    at: later.issuer,
    hint: `Add ${token.name || 'its token'}${token.number > 0 ? `#${token.number}` : ''}, or a token that waits for it, to this op's dependencies.`,
    notes: [{ at: issuer, message: 'no token path or host wait leads from this use' }],
  });
}
