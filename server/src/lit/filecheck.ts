/** FileCheck's lines: their patterns, and the definitions and uses of their `[[VAR]]` captures. */
import type { OffsetRange } from '../analysis/diagnostic';
import type { TextBuffer } from '../text/text-buffer';
import { checkCommandsIn } from './checks/commands';
import { commentsIn, type Directive, directivesIn, readComment } from './checks/directives';

export interface Capture {
  readonly definition: OffsetRange | undefined;
  /** In text order. */
  readonly uses: readonly OffsetRange[];
}

/** The range covers the name alone. */
export interface Occurrence extends OffsetRange {
  readonly name: string;
  readonly isDefinition: boolean;
}

/** What an occurrence means to one FileCheck command. A definition means itself. */
export interface Binding {
  readonly occurrence: Occurrence;
  readonly definition: Occurrence | undefined;
}

const STRING_OR_COMMENT = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|\/\/.*/g;

/** What follows each `CHECK:`, or another prefix that a RUN line names, in the comments of a range. */
export function checkPatternsIn(buffer: TextBuffer, range: OffsetRange): (OffsetRange & { isLabel: boolean })[] {
  const comments = Array.from(buffer.slice(range.start, range.end).matchAll(STRING_OR_COMMENT)).flatMap(
    ({ index, 0: token }) => {
      const start = range.start + index;
      return token[0] === '/'
        ? { start, end: start + token.length, line: buffer.lineAt(start), value: readComment(token) }
        : [];
    },
  );
  // A line that `COM:` has switched off should still be right when it is switched on.
  const directives = directivesIn(comments, new Set(checkCommandsIn(buffer).groups.flat()), []);
  return directives.map(({ comment, from, suffix }) => ({
    start: from,
    end: comment.end,
    isLabel: suffix === 'LABEL',
  }));
}

/** For each set of prefixes that are read together, its directives. */
export function readingsOf(buffer: TextBuffer): Directive[][] {
  const comments = commentsIn(buffer);
  const groups = new Map(checkCommandsIn(buffer).groups.map((group) => [group.join(), group]));
  return Array.from(groups.values(), (group) => directivesIn(comments, new Set(group)));
}

/** The name of a capture at the offset. */
export function occurrenceAt(buffer: TextBuffer, offset: number): Occurrence | undefined {
  const line = buffer.lineAt(offset);
  if (!buffer.lineText(line).includes('[[')) return undefined;
  const comments = commentsIn(buffer).filter((comment) => comment.line === line);
  return directivesIn(comments, new Set(checkCommandsIn(buffer).groups.flat()))
    .flatMap(occurrencesIn)
    .find(({ start, end }) => start <= offset && offset <= end);
}

/** The bindings of the occurrences that `counts` picks, as though they all had one name. */
export function bindingsOf(readings: readonly Directive[][], counts: (occurrence: Occurrence) => boolean): Binding[] {
  const bindings: Binding[] = [];
  for (const directives of readings) {
    let definition: Occurrence | undefined;
    /** A `-NOT` is tried after the match that follows it, and so sees what that defines. */
    const waiting: Occurrence[] = [];
    const bind = (occurrence: Occurrence): unknown => bindings.push({ occurrence, definition });
    for (const directive of directives) {
      for (const occurrence of occurrencesIn(directive).filter(counts)) {
        if (occurrence.isDefinition) definition = occurrence;
        if (directive.suffix === 'NOT' && !occurrence.isDefinition) waiting.push(occurrence);
        else bind(occurrence);
      }
      if (directive.suffix !== 'NOT' && (definition || directive.suffix !== 'DAG')) waiting.splice(0).forEach(bind);
    }
    waiting.forEach(bind);
  }
  return bindings;
}

/** The capture whose name is at the offset. Where commands differ, a use belongs to the latest definition. */
export function captureAt(buffer: TextBuffer, offset: number): Capture | undefined {
  const asked = occurrenceAt(buffer, offset);
  if (!asked) return undefined;
  const bindings = bindingsOf(readingsOf(buffer), ({ name }) => name === asked.name);
  const [wanted] = bindings
    .flatMap(({ occurrence, definition }) => (occurrence.start === asked.start && definition) || [])
    .sort((a, b) => b.start - a.start);
  const uses = bindings
    .filter(({ occurrence, definition }) => !occurrence.isDefinition && definition?.start === wanted?.start)
    .map(({ occurrence }) => [occurrence.start, rangeOf(occurrence)] as const);
  return { definition: wanted && rangeOf(wanted), uses: [...new Map(uses).values()].sort((a, b) => a.start - b.start) };
}

/** Undefined where no capture is at the offset. */
export function captureHighlightsAt(
  buffer: TextBuffer,
  offset: number,
): (OffsetRange & { isDefinition: boolean })[] | undefined {
  const capture = captureAt(buffer, offset);
  const uses = capture?.uses.map((use) => ({ ...use, isDefinition: false }));
  return uses && capture?.definition ? [{ ...capture.definition, isDefinition: true }, ...uses] : uses;
}

const occurrencesIn = ({ from, pattern }: Directive): Occurrence[] =>
  pattern.names.map((each) => ({ ...each, start: from + each.start, end: from + each.end }));

const rangeOf = ({ start, end }: OffsetRange): OffsetRange => ({ start, end });
