/** Pins the file to the newest release that spells an item as it is written. */
import { findPragma, pragmasIn } from '../../document/pragmas';
import { SPELLING_CODES } from '../../releases/hints';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit, FixFamily } from './fix';
import { lineBreakOf, textStart } from './insert-lines';
import { insert, replace } from './item-text';

export const PIN_RELEASE: FixFamily = {
  codes: SPELLING_CODES,
  isWorkaround: true,
  changes({ analysis, item }) {
    const release = item && analysis.releasesThatRead(item).at(-1);
    return release ? [{ title: `Pin this file to LLVM ${release}`, edits: [pin(analysis.buffer, release)] }] : [];
  },
};

function pin(buffer: TextBuffer, release: number): Edit {
  const existing = findPragma(pragmasIn(buffer), 'llvm');
  if (existing) return replace(existing, `llvm=${release}`);
  return insert(textStart(buffer, 0), `// mlir-gpu: llvm=${release}${lineBreakOf(buffer)}`);
}
