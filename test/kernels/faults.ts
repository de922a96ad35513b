/** What is wrong in the reference interpreter's accesses, by the plain definition of each fault. */
import { diagnose } from '../support/check';

const CODES = ['workgroup-race', 'global-race', 'index-out-of-bounds', 'uninitialized-read'];

/** The product's reports of these faults, and its errors. */
export const reportsOn = (text) =>
  diagnose(text).filter(({ code, severity }) => CODES.includes(code) || severity === 'error');

const isOneThread = (a, b) => a.thread === b.thread;
const overlap = (a, b) => a.buffer === b.buffer && a.byte < b.byte + b.size && b.byte < a.byte + a.size;

export function race(a, b) {
  if (a.launch !== b.launch || isOneThread(a, b) || a.isOutside || b.isOutside || !overlap(a, b)) return false;
  if (a.kind === b.kind && (a.kind !== 'write' || a.stored === b.stored)) return false;
  return a.block !== b.block || (a.phase <= (b.lastPhase ?? b.phase) && b.phase <= (a.lastPhase ?? a.phase));
}

/** Each fault has its code and an access, and a race has the other access too. An access is in one race at most. */
export function faultsIn(accesses) {
  const faults = accesses.filter((each) => each.isOutside).map((access) => ({ code: 'index-out-of-bounds', access }));
  const byByte = new Map();
  for (const access of accesses.filter((each) => !each.isOutside))
    for (let byte = access.byte; byte < access.byte + access.size; byte++) {
      const key = access.buffer.id * 2 ** 32 + byte;
      if (!byByte.has(key)) byByte.set(key, []);
      byByte.get(key).push(access);
    }
  for (const list of byByte.values()) {
    const writes = list.filter(({ kind }) => kind !== 'read');
    for (const [at, access] of list.entries()) {
      const { space } = access.buffer;
      const other = writes.find((write) => race(access, write));
      const isWritten = () => writes.some((write) => write.kind === 'write' && list.indexOf(write) < at);
      if (other) faults.push({ code: `${space}-race`, access, other });
      else if (space !== 'global' && access.kind !== 'write' && !isWritten())
        faults.push({ code: 'uninitialized-read', access });
    }
  }
  return faults;
}

/** The text without each of its barriers in turn. */
export const withoutEachBarrier = (text) =>
  [...text.matchAll(/^ *(gpu.barrier|amdgpu.lds_barrier|rocdl.s.barrier|nvvm.barrier0?)$/gm)].map(
    ({ index, 0: barrier }) => text.slice(0, index) + text.slice(index + barrier.length),
  );
