/** A text's chunks under one release's rules, and the work that edits have left to do in them. */
import type { Chunk } from '../ir/chunk';
import { countBraces } from '../syntax/layout';
import { countWhile } from '../text/search';
import { ChunkAnalysis, type Surroundings } from './chunk-analysis';

/** A line of `// -----` alone, or the header of a pass dump. Longer rules and banners are plain comments. */
const SEPARATOR = /\/\/ -----(?:[ \t]*(?![^\r\n])|\/\/)/g;

/** A change that the buffer has taken. The lines are the whole ones around it, from `linesStart`. */
export interface TextChange {
  readonly start: number;
  /** In the old text. */
  readonly end: number;
  readonly delta: number;
  readonly linesStart: number;
  readonly oldLines: string;
  readonly newLines: string;
}

export class ChunkList {
  private parts: ChunkAnalysis[];
  private readonly unfinished = new Set<ChunkAnalysis>();
  private list: Chunk[] | undefined = undefined;

  constructor(readonly surroundings: Surroundings) {
    this.parts = this.split(0, surroundings.buffer.length);
  }

  get chunks(): readonly Chunk[] {
    this.list ??= this.parts.map((part) => part.chunk);
    return this.list;
  }

  /** From 0 to 1. */
  get progress(): number {
    let left = 0;
    for (const part of this.unfinished) left += (part.end - part.start) * (1 - part.progress);
    return 1 - left / Math.max(1, this.surroundings.buffer.length);
  }

  chunkAt(offset: number): Chunk {
    return this.parts[this.indexAt(offset)].chunk;
  }

  edit({ start, end, delta, linesStart, oldLines, newLines }: TextChange): void {
    const movesSeparator = separatorsIn(oldLines).length + separatorsIn(newLines).length > 0;
    const first = this.indexAt(movesSeparator ? linesStart - 1 : start);
    const last = this.indexAt(end);
    const part = this.parts[first];
    for (let index = last + 1; index < this.parts.length; index++) this.parts[index].chunk.module.offset += delta;
    if (!movesSeparator && first === last && part.canEdit(end, end - start + delta)) {
      part.edit({ start, end, delta }, countBraces(newLines) - countBraces(oldLines));
      this.unfinished.add(part);
      return;
    }
    for (let index = first; index <= last; index++) this.unfinished.delete(this.parts[index]);
    const fresh = this.split(part.start, this.parts[last].end + delta);
    this.parts = this.parts.slice(0, first).concat(fresh, this.parts.slice(last + 1));
    this.list = undefined;
  }

  /** True when nothing is left. */
  workUntil(deadline: number): boolean {
    for (const part of this.unfinished) {
      while (!part.step()) if (performance.now() > deadline) return false;
      this.unfinished.delete(part);
    }
    return true;
  }

  private indexAt(offset: number): number {
    return Math.max(0, countWhile(this.parts, (part) => part.start <= offset) - 1);
  }

  private split(start: number, end: number): ChunkAnalysis[] {
    const starts = [start];
    for (const part of this.surroundings.buffer.parts(start, end)) {
      for (const offset of separatorsIn(part.text)) if (part.start + offset > start) starts.push(part.start + offset);
    }
    const parts = starts.map(
      (from, index) => new ChunkAnalysis(this.surroundings, from, (starts[index + 1] ?? end) - from),
    );
    for (const part of parts) this.unfinished.add(part);
    return parts;
  }
}

/** Where the separator lines among whole lines start. */
function separatorsIn(lines: string): number[] {
  const starts: number[] = [];
  if (!lines.includes('// -----')) return starts;
  for (const { index } of lines.matchAll(SEPARATOR)) {
    let start = index;
    while (lines[start - 1] === ' ' || lines[start - 1] === '\t') start--;
    if (start === 0 || lines[start - 1] === '\n' || lines[start - 1] === '\r') starts.push(start);
  }
  return starts;
}
