/**
 * Where a text's chunks start. Separator lines divide it into sections, and a section is one chunk, except in a
 * compiler's output: there messages and the final module follow a dump with only an empty line between.
 */
import type { ChunkRole, DumpHeader } from '../ir/chunk';
import type { TextBuffer } from '../text/text-buffer';
import { dumpHeaderAt } from './dump-header';

export interface ChunkStart {
  readonly start: number;
  readonly role: ChunkRole;
  readonly header?: DumpHeader;
  /** It is not the first of its section. */
  readonly isSequel?: boolean;
}

/**
 * A line of `// -----` alone, the header of a pass dump, or the `//--- name` of LLVM's split-file. Longer rules and
 * banners are plain comments.
 */
const SEPARATOR =
  /\/\/ (?:-----(?:[ \t]*(?![^\r\n])|\/\/)|\*\*\* IR Dump (?:Before|After) )|\/\/--- [\w./-]+\.mlir[ \t]*(?![^\r\n])/g;
/** Enough of it to tell what it is. */
const UNINDENTED_LINE = /(?:^|[\r\n])(\S[^\r\n]{0,1000})/g;
const EMPTY_LINE_AT_END = /(?:\n|\r(?!\n))(?:\r\n?|\n)$/;
const COMPILER_MESSAGE = /^(?!\/\/)(?:\S+: |\S[^"\r\n]*:\d+:\d+: )?(?:error|warning|remark|LLVM ERROR): /;
const MODULE = /^"?(?:builtin\.)?module\b/;
const ALIAS_OR_COMMENT = /^[#!/]/;

/** The chunks between two offsets, each of which is at a separator or an end of the text. */
export function chunkStarts(buffer: TextBuffer, start: number, end: number): ChunkStart[] {
  const starts = [start];
  for (const part of buffer.parts(start, end)) {
    for (const offset of separatorsIn(part.text)) if (part.start + offset > start) starts.push(part.start + offset);
  }
  return starts.flatMap((from, index) => chunksOfSection(buffer, from, starts[index + 1] ?? end));
}

/** The same where no separator lies between. It reads beyond the first line only in a dump. */
export function chunksOfSection(buffer: TextBuffer, start: number, end: number): ChunkStart[] {
  const header = dumpHeaderAt(buffer, start);
  if (header) return [{ start, role: 'dump', header }, ...sequelsOfDump(buffer, start, end)];
  // A failing pass complains before its dump, which may be the only one.
  const isLog =
    start === 0 && dumpHeaderAt(buffer, end) && COMPILER_MESSAGE.test(buffer.lineText(0).replace(/^\uFEFF/, ''));
  return [{ start, role: isLog ? 'log' : 'source' }];
}

/** Where the separator lines among whole lines start. */
export function separatorsIn(lines: string): number[] {
  const starts: number[] = [];
  if (!lines.includes('---') && !lines.includes('// ***')) return starts;
  for (const { index } of lines.matchAll(SEPARATOR)) {
    let start = index;
    while (lines[start - 1] === ' ' || lines[start - 1] === '\t') start--;
    if (start === 0 || lines[start - 1] === '\n' || lines[start - 1] === '\r') starts.push(start);
  }
  return starts;
}

/** Indented lines have no say in how a section is divided. */
export const areAllIndented = (lines: string): boolean => !/(?:^|\n|\r(?!\n))(?![ \t])/.test(lines);

function sequelsOfDump(buffer: TextBuffer, start: number, end: number): ChunkStart[] {
  const sequels: ChunkStart[] = [];
  let hasSeenOp = false;
  /** The last line after an empty one, while only aliases have followed. */
  let paragraph: number | undefined;
  for (const part of buffer.parts(start, end)) {
    for (const { 0: match, 1: line, index } of part.text.matchAll(UNINDENTED_LINE)) {
      const offset = part.start + index + match.length - line.length;
      if (hasSeenOp && EMPTY_LINE_AT_END.test(buffer.slice(offset - 4, offset))) paragraph = offset;
      if (paragraph === offset && COMPILER_MESSAGE.test(line)) {
        return [...sequels, { start: offset, role: 'log', isSequel: true }];
      }
      if (ALIAS_OR_COMMENT.test(line)) continue;
      if (paragraph !== undefined && MODULE.test(line))
        sequels.push({ start: paragraph, role: 'result', isSequel: true });
      hasSeenOp = true;
      paragraph = undefined;
    }
  }
  return sequels;
}
