/** FileCheck's lines: their patterns, and the definitions and uses of their `[[VAR]]` captures. */
import type { OffsetRange } from '../analysis/diagnostic';
import { DirectiveComments } from '../analysis/directive-comments';
import type { TextBuffer } from '../text/text-buffer';
import { pipelinesOf, runCommandsIn } from './run-lines';

export interface Capture {
  readonly definition: OffsetRange | undefined;
  /** In text order. */
  readonly uses: readonly OffsetRange[];
}

/** The range covers the name alone. */
interface Occurrence extends OffsetRange {
  readonly name: string;
  readonly prefix: string;
  readonly isDefinition: boolean;
}

const BRACKET_LINES = new DirectiveComments('[[', () => true);
const PREFIX_OPTION = /-check-prefix(?:es)?[=\s]([\w,-]+)/g;
const DIRECTIVE = /(?<![\w-])([A-Za-z][\w-]*?)(?:-(?:NEXT|SAME|DAG|NOT|LABEL|EMPTY|COUNT-\d+))?(\{LITERAL\})?:/g;
/** A regex, which is skipped; a numeric block; or a string variable, whose pattern may hold brackets. */
const BLOCK =
  /\{\{.*?\}\}|\[\[#([^\]]*)\]\]|\[\[(\$?[A-Za-z_]\w*)(?:\]\]|(:)(?:\\.|\[(?:\[:\w+:\]|\\.|[^\]\\[])*\]|[^\]\\[])*(?:\]\])?)/g;
const NUMERIC_NAME = /(?<![\w%.#@$])(\$?[A-Za-z_]\w*)\b(?!\s*\()(\s*:)?/g;

const STRING_OR_COMMENT = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|\/\/.*/g;

/** What follows each `CHECK:`, or another prefix that a RUN line names, in the comments of a range. */
export function checkPatternsIn(buffer: TextBuffer, range: OffsetRange): (OffsetRange & { isLabel: boolean })[] {
  const prefixes = new Set(['CHECK', ...prefixesByRun(buffer).flat()]);
  const patterns = [];
  for (const { index, 0: token } of buffer.slice(range.start, range.end).matchAll(STRING_OR_COMMENT)) {
    const directive = token[0] === '/' && directiveIn(token, prefixes);
    if (!directive) continue;
    const start = range.start + index;
    const [head] = directive;
    patterns.push({
      start: start + directive.index + head.length,
      end: start + token.length,
      isLabel: head.includes('-LABEL'),
    });
  }
  return patterns;
}

/** The capture whose name is at the offset. */
export function captureAt(buffer: TextBuffer, offset: number): Capture | undefined {
  const line = buffer.lineAt(offset);
  if (!buffer.lineText(line).includes('[[')) return undefined;
  const runs = prefixesByRun(buffer);
  const prefixes = new Set(['CHECK', ...runs.flat()]);
  const asked = occurrencesOn(buffer, line, prefixes).find(({ start, end }) => start <= offset && offset <= end);
  if (!asked) return undefined;

  const usesByDefinition = new Map<Occurrence | undefined, Occurrence[]>();
  /** The last of each prefix, the latest first. */
  let definitions: Occurrence[] = [];
  let wanted: Occurrence | undefined;
  for (const comment of BRACKET_LINES.in(buffer)) {
    if (!buffer.slice(comment.start, comment.end).includes(asked.name)) continue;
    for (const each of occurrencesOn(buffer, comment.line, prefixes)) {
      if (each.name !== asked.name) continue;
      if (each.isDefinition) definitions = [each, ...definitions.filter(({ prefix }) => prefix !== each.prefix)];
      const definition = definitionFor(each, definitions, runs);
      const uses = usesByDefinition.get(definition) ?? [];
      usesByDefinition.set(definition, uses);
      if (!each.isDefinition) uses.push(each);
      if (each.start === asked.start) wanted = definition;
    }
  }
  return { definition: wanted && rangeOf(wanted), uses: (usesByDefinition.get(wanted) ?? []).map(rangeOf) };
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

/** Failing one with its own prefix, a use sees those of the prefixes that one FileCheck reads with it. */
function definitionFor(
  { prefix }: Occurrence,
  definitions: readonly Occurrence[],
  runs: string[][],
): Occurrence | undefined {
  return (
    definitions.find((each) => each.prefix === prefix) ??
    definitions.find((each) => runs.some((run) => run.includes(prefix) && run.includes(each.prefix)))
  );
}

function prefixesByRun(buffer: TextBuffer): string[][] {
  return runCommandsIn(buffer)
    .flatMap(pipelinesOf)
    .flat()
    .map((words) => words.map(({ text }) => text).join(' '))
    .map((command) => Array.from(command.matchAll(PREFIX_OPTION)).flatMap(([, list]) => list.split(',')));
}

function occurrencesOn(buffer: TextBuffer, line: number, prefixes: ReadonlySet<string>): Occurrence[] {
  const text = buffer.lineText(line);
  const directive = directiveIn(text, prefixes);
  if (!directive || directive[2]) return [];
  const from = directive.index + directive[0].length;
  const occurrence = (index: number, name: string, colon: string | undefined): Occurrence => {
    const start = buffer.lineStart(line) + from + index;
    return { start, end: start + name.length, name, prefix: directive[1], isDefinition: colon !== undefined };
  };
  return Array.from(text.slice(from).matchAll(BLOCK)).flatMap(({ index, 1: numeric, 2: name, 3: colon }) => {
    if (name) return [occurrence(index + '[['.length, name, colon)];
    const names = Array.from(numeric?.matchAll(NUMERIC_NAME) ?? []);
    const found = names.map((each) => occurrence(index + '[[#'.length + each.index, each[1], each[2]));
    // In `[[#N:N+1]]` the use comes first.
    return found.sort((a, b) => Number(a.isDefinition) - Number(b.isDefinition));
  });
}

const directiveIn = (text: string, prefixes: ReadonlySet<string>): RegExpExecArray | undefined =>
  Array.from(text.matchAll(DIRECTIVE)).find(([, prefix]) => prefixes.has(prefix));

const rangeOf = ({ start, end }: OffsetRange): OffsetRange => ({ start, end });
