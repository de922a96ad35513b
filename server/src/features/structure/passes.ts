/** The dumps in the output of `--mlir-print-ir-after-all` and its kin. */
import type { NamedOp, Pass } from '../../../../shared/messages';
import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Chunk } from '../../ir/chunk';
import { Operation } from '../../ir/operation';
import type { TextBuffer } from '../../text/text-buffer';

/** In text order. */
export function passesOf({ chunks, buffer }: Analysis): Pass<OffsetRange>[] {
  return chunks.flatMap((chunk) => passIn(chunk, buffer) ?? []);
}

export function passIn(chunk: Chunk, buffer: TextBuffer): Pass<OffsetRange> | undefined {
  const { header, start } = chunk;
  if (!header) return undefined;
  const line = buffer.lineAt(start);
  const headerEnd = buffer.lineEnd(line);
  const end = Math.max(headerEnd, chunk.body.last?.end ?? start);
  const printed = printedOp(chunk);
  return {
    ...header,
    printed,
    target: header.target ?? printed,
    range: { start, end },
    headerRange: { start, end: headerEnd },
    bodyRange: { start: Math.min(end, buffer.lineStart(line + 1)), end },
  };
}

function printedOp({ body }: Chunk): NamedOp | undefined {
  for (let item = body.first; item; item = item.next) {
    if (item instanceof Operation && item.name !== '') return { name: item.name, symbol: item.symbolName };
  }
  return undefined;
}
