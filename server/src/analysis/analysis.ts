/** One document: its text, its chunks, and the work that its edits have left to do. */
import type { Chunk } from '../ir/chunk';
import type { Rules } from '../semantics/rules';
import { countBraces } from '../syntax/layout';
import { countWhile } from '../text/search';
import { TextBuffer } from '../text/text-buffer';
import { ChunkAnalysis, type Counters, type Surroundings } from './chunk-analysis';
import { placeProblems } from './collect';
import type { Diagnostic } from './diagnostic';
import { tuneEngineFor } from './engine';
import { applyExpectations } from './lit/verdict';

/** A line of `// -----` alone, or the header of a pass dump. Longer rules and banners are plain comments. */
const SEPARATOR = /\/\/ -----(?:[ \t]*(?![^\r\n])|\/\/)/g;
const SLICE_LENGTH = 1 << 17;

export class Analysis implements Surroundings {
  readonly buffer: TextBuffer;
  /** How many items have been parsed and verified since the start. */
  readonly counters: Counters = { parsed: 0, verified: 0 };
  private parts: ChunkAnalysis[];
  private readonly unfinished = new Set<ChunkAnalysis>();
  private chunkList: Chunk[] | undefined = undefined;

  constructor(
    text: string,
    readonly rules: Rules,
    readonly sliceLength = SLICE_LENGTH,
  ) {
    tuneEngineFor(text.length);
    this.buffer = new TextBuffer(text);
    this.parts = this.split(0, text.length);
  }

  get chunks(): readonly Chunk[] {
    this.chunkList ??= this.parts.map((part) => part.chunk);
    return this.chunkList;
  }

  /** From 0 to 1. */
  get progress(): number {
    let left = 0;
    for (const part of this.unfinished) left += (part.end - part.start) * (1 - part.progress);
    return 1 - left / Math.max(1, this.buffer.length);
  }

  chunkAt(offset: number): Chunk {
    return this.parts[this.indexAt(offset)].chunk;
  }

  /** Changes the text and, where that is quick, the tree. Checking is left to `work`. */
  edit(start: number, end: number, text: string): void {
    const { buffer } = this;
    const delta = text.length - (end - start);
    const linesStart = buffer.lineStart(buffer.positionAt(start).line);
    const linesEnd = buffer.lineEnd(buffer.positionAt(end).line);
    const oldLines = buffer.slice(linesStart, Math.max(linesEnd, end));
    buffer.replace(start, end, text);
    const newLines = buffer.slice(linesStart, Math.max(linesEnd, end) + delta);

    const movesSeparator = separatorsIn(oldLines).length + separatorsIn(newLines).length > 0;
    const first = this.indexAt(movesSeparator ? linesStart - 1 : start);
    const last = this.indexAt(end);
    const part = this.parts[first];
    for (let index = last + 1; index < this.parts.length; index++) this.parts[index].chunk.module.offset += delta;
    if (!movesSeparator && first === last && part.canEdit(end, text.length)) {
      part.edit({ start, end, delta }, countBraces(newLines) - countBraces(oldLines));
      this.unfinished.add(part);
      return;
    }
    for (let index = first; index <= last; index++) this.unfinished.delete(this.parts[index]);
    const fresh = this.split(part.start, this.parts[last].end + delta);
    this.parts = this.parts.slice(0, first).concat(fresh, this.parts.slice(last + 1));
    this.chunkList = undefined;
  }

  /** Works for about `budget` milliseconds. True when the analysis is up to date. */
  work(budget: number): boolean {
    const deadline = performance.now() + budget;
    for (const part of this.unfinished) {
      while (!part.step()) if (performance.now() > deadline) return false;
      this.unfinished.delete(part);
    }
    return true;
  }

  finish(): void {
    this.work(Number.POSITIVE_INFINITY);
  }

  /** In text order, without those that the text's `expected-error` comments ask for. */
  diagnostics(): Diagnostic[] {
    const problems = this.chunks.flatMap((chunk) => placeProblems(chunk, this.buffer));
    return applyExpectations(this, problems);
  }

  private indexAt(offset: number): number {
    return Math.max(0, countWhile(this.parts, (part) => part.start <= offset) - 1);
  }

  private split(start: number, end: number): ChunkAnalysis[] {
    const starts = [start];
    for (const part of this.buffer.parts(start, end)) {
      for (const offset of separatorsIn(part.text)) if (part.start + offset > start) starts.push(part.start + offset);
    }
    const parts = starts.map((from, index) => new ChunkAnalysis(this, from, (starts[index + 1] ?? end) - from));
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
