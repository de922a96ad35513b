/** How dataflow reads the tree. A check passes its `Reader`, whose watches have an edit redo just what read it. */
import type { Operation } from '../ir/operation';
import { NOT_UNDERSTOOD, notUnderstood } from '../ir/problem';
import type { Region } from '../ir/region';
import type { Use } from '../ir/value';
import type { Reader } from '../semantics/inspector';
import { referrersOf } from '../semantics/referrers';
import { scopeOf } from '../semantics/scope';
import { lookUpSymbol } from '../semantics/symbols';

export type Source = Pick<Reader, 'value' | 'read' | 'referrers'> & {
  lookUpSymbol(path: readonly string[], from: Operation): Operation | undefined;
};

/** For a request, whose answer is not kept. */
export const UNWATCHED: Source = {
  value: ({ value }) => (value && !value.isGuessed ? value : notUnderstood()),
  read: (op) => (op.isParsed ? op : notUnderstood()),
  referrers: (path, from) => from.region && referrersOf(scopeOf(from.region), path).list(),
  lookUpSymbol: (path, from) => lookUpSymbol(from, path),
};

/** Undefined where the answer rests on something that was not parsed. The watches on it stay. */
export function ifUnderstood<T>(answer: () => T): T | undefined {
  try {
    return answer();
  } catch (thrown) {
    if (thrown !== NOT_UNDERSTOOD) throw thrown;
    return undefined;
  }
}

/** What the terminator of a region of one block passes on. */
export function yieldedBy(reader: Reader, region: Region | undefined): readonly Use[] {
  const block = region?.blockCount === 1 ? region.entryBlock : undefined;
  return (block && reader.lastOp(block)?.operands) ?? [];
}
