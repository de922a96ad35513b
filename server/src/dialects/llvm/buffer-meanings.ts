/** Which pointer each op reads or writes through. A pointer has no shape, so the elements are not described. */
import type { DialectBuilder } from '../builder';
import { accesses, unknownElements, views } from '../common/buffer-meanings';

export function registerBufferMeanings(dialect: DialectBuilder): void {
  const elements = unknownElements;
  dialect.op('llvm.load', accesses({ buffer: 'addr', effect: 'read', elements }));
  dialect.op('llvm.store', accesses({ buffer: 'addr', effect: 'write', stored: 'value', elements }));
  dialect.op(['llvm.atomicrmw', 'llvm.cmpxchg'], accesses({ buffer: 'ptr', effect: 'update', elements }));
  const destination = { buffer: 'dst', effect: 'write', elements } as const;
  dialect.op('llvm.intr.memset', accesses(destination));
  dialect.op(
    ['llvm.intr.memcpy', 'llvm.intr.memcpy.inline', 'llvm.intr.memmove'],
    accesses(destination, { buffer: 'src', effect: 'read', elements }),
  );
  dialect.op('llvm.alloca', {
    allocations: (op) => op.results.map((buffer) => ({ buffer, type: buffer.type, kind: 'stack', space: undefined })),
  });
  dialect.op(
    'llvm.getelementptr',
    views(
      () => undefined,
      () => ({ isPartial: true }),
    ),
  );
  dialect.op(
    'llvm.addrspacecast',
    views(() => undefined),
  );
}
