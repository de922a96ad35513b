/** The stretches of a document that an editor may hide. */

import { separatorsIn } from '../../analysis/chunk-bounds';
import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import { AliasDefinition, FileMetadata } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { Block, type Region } from '../../ir/region';
import type { TextBuffer } from '../../text/text-buffer';

/** The offsets bound the text to hide. */
export interface Fold extends OffsetRange {
  readonly kind: 'chunk' | 'comment' | 'code';
  readonly startLine: number;
  endLine: number;
}

export interface FoldingOptions {
  /** Beyond this many, the innermost are dropped. */
  readonly limit?: number;
  /** The editor hides the lines after `startLine` up to `endLine`, so a closer's line is left out. */
  readonly wholeLines?: boolean;
}

type AddFold = (kind: Fold['kind'], start: number, end: number, endsAtCloser?: boolean) => void;

const COMMENT_LINE = /(?<![^\r\n\uFEFF])[ \t]*\/\/[^\r\n]*/g;
const METADATA_BRACKET = '{-#'.length;

/** In text order, and properly nested. */
export function foldsOf(analysis: Analysis, { limit, wholeLines = false }: FoldingOptions = {}): Fold[] {
  const { buffer } = analysis;
  const folds: Fold[] = [];
  const add: AddFold = (kind, start, end, endsAtCloser = false) => {
    const startLine = buffer.lineAt(start);
    const endLine = buffer.lineAt(end) - Number(wholeLines && endsAtCloser);
    if (endLine > startLine) folds.push({ kind, start, end, startLine, endLine });
  };
  foldChunks(analysis, add);
  foldComments(buffer, add);
  folds.sort((a, b) => a.start - b.start || b.end - a.end);
  const levels = byDepth(folds, wholeLines);
  const kept = new Set(levels.flat().slice(0, limit));
  return folds.filter((fold) => kept.has(fold));
}

function foldChunks({ chunks, buffer }: Analysis, add: AddFold): void {
  chunks.forEach(({ start, role, body }, index) => {
    const line = buffer.lineAt(start);
    // Without a separator, a chunk has no line of its own to fold under.
    if (role === 'log' || separatorsIn(buffer.lineText(line)).length > 0) {
      let last = buffer.lineAt((chunks[index + 1]?.start ?? buffer.length) - 1);
      while (last > line && buffer.lineText(last).trim() === '') last--;
      add('chunk', buffer.lineEnd(line), buffer.lineEnd(last));
    }
    foldItems(body, add);
  });
}

function foldItems(region: Region, add: AddFold): void {
  for (let item = region.first; item; item = item.next) {
    if (item instanceof Operation) {
      for (const inner of item.regions) {
        if (inner.length === 0) continue;
        const start = inner.start + 1;
        add('code', start, inner.isClosed ? inner.end - 1 : (inner.last?.end ?? start), inner.isClosed);
        foldItems(inner, add);
      }
    } else if (item instanceof Block) add('code', item.end, (region.lastItemOf(item) ?? item).end);
    else if (item instanceof AliasDefinition) add('code', item.focusEnd, item.end);
    else if (item instanceof FileMetadata) {
      const isClosed = !item.syntaxError;
      add('code', item.start + METADATA_BRACKET, item.end - (isClosed ? METADATA_BRACKET : 0), isClosed);
    }
  }
}

/** Runs of lines that hold only a comment. A separator ends one. */
function foldComments(buffer: TextBuffer, add: AddFold): void {
  let run: { start: number; end: number; line: number } | undefined;
  for (const { text, start } of buffer.allPieces) {
    if (!text.includes('//')) continue;
    for (const { 0: comment, index } of text.matchAll(COMMENT_LINE)) {
      if (separatorsIn(comment).length > 0) continue;
      const end = start + index + comment.length;
      const line = buffer.lineAt(end);
      if (run && run.line !== line - 1) add('comment', run.start, run.end);
      run = { start: run?.line === line - 1 ? run.start : end, end, line };
    }
  }
  if (run) add('comment', run.start, run.end);
}

/** Groups sorted folds by how many others hold them. By whole lines, one line starts one fold and none sticks out. */
function byDepth(folds: readonly Fold[], wholeLines: boolean): Fold[][] {
  const levels: Fold[][] = [];
  const open: Fold[] = [];
  for (const fold of folds) {
    while (open.length > 0 && open[open.length - 1].end <= fold.start) {
      const closed = open.pop() as Fold;
      if (wholeLines) closed.endLine = Math.min(closed.endLine, fold.startLine - 1);
    }
    const outer = open.at(-1);
    if (outer && wholeLines) {
      fold.endLine = Math.min(fold.endLine, outer.endLine);
      if (fold.startLine === outer.startLine) continue;
    }
    levels[open.length] ??= [];
    levels[open.length].push(fold);
    open.push(fold);
  }
  return levels.map((level) => level.filter(({ startLine, endLine }) => endLine > startLine));
}
