/** A host read of what an async copy may still be writing. */
import { hostOperandOf, isSynchronousOnly, queuesOf, usesOfVariable, variableOf } from '../../dataflow/acc-variables';
import type { Operation } from '../../ir/operation';
import type { Reader } from '../../semantics/inspector';
import type { Site } from '../hazard';
import { isKeptOnDevice, mayHoldDirectives, nameIn, nextOnHost, numberAt, readsSection } from './host-path';

export const COPIES_TO_HOST = ['acc.copyout', 'acc.update_host'];

/** Undefined for a queue that may be any: the default one, or one that is not a constant. */
type Queue = bigint | undefined;

export function checkQueuedCopy(reader: Reader, site: Site): void {
  const { op: copy } = reader;
  const host = hostOperandOf(copy);
  // Before LLVM 19 only the directive says `async`, and not its clauses.
  const issuer = [copy, ...reader.users(reader.value(copy.operands[0]))].find(
    (op) => op.isParsed && op.name.startsWith('acc.') && !isSynchronousOnly(op),
  );
  if (!host || !issuer || (issuer !== copy && issuer.region !== copy.region)) return;
  const queueOf = (op: Operation): Queue => (queuesOf(op).length === 1 ? numberAt(reader, queuesOf(op)[0]) : undefined);
  const queue = queueOf(issuer);
  const { variable, isWhole } = variableOf(reader, host);
  // Negative numbers stand for such things as `acc_async_sync`.
  if ((queue ?? 0n) < 0n || !isWhole || isKeptOnDevice(reader, copy, variable)) return;
  const uses = new Map(usesOfVariable(reader, variable).map((each) => [each.op, each]));
  /** A wait for any of these is a wait for the copy. */
  const queues = new Set([queue]);
  const mayBeAmong = (other: Queue): boolean =>
    other === undefined || other < 0n || queues.has(undefined) || queues.has(other);
  const read = nextOnHost(reader, copy, (op) => {
    if (mayHoldDirectives(op)) return 'settles';
    if (op.name.startsWith('acc.')) {
      const awaited = op.operandGroup('waitOperands').map((use) => numberAt(reader, use));
      const waitsForAll =
        op.name === 'acc.wait' ? awaited.length === 0 : op.attribute('waitOnly') || op.attribute('wait');
      if (waitsForAll || awaited.some(mayBeAmong)) {
        if (isSynchronousOnly(op) || (queueOf(op) ?? 0n) < 0n) return 'settles';
        queues.add(queueOf(op));
      }
    }
    const use = uses.get(op);
    // A later async copy reports for itself.
    if (use && COPIES_TO_HOST.includes(op.name)) return 'settles';
    return use?.effect === 'read' && readsSection(reader, use, copy) ? 'found' : undefined;
  });
  if (!read) return;
  site.warn(`${nameIn(copy)} is read on the host while an async copy may still be writing it`, {
    at: read,
    hint: `Wait for ${queue === undefined ? 'its queue' : `queue ${queue}`} first.`,
    notes: [{ at: copy, message: 'no wait follows this copy' }],
  });
}
