/**
 * Where a lit test's comments spell a name. FileCheck reads what the compiler prints, and there only symbols keep their
 * names. An `expected-error` line quotes any name as the source has it.
 */
import type { OffsetRange } from '../../analysis/diagnostic';
import { symbolRefAttribute } from '../../ir/attributes';
import type { Chunk } from '../../ir/chunk';
import { printAttribute } from '../../ir/print';
import { Expectations } from '../../lit/expectations';
import { checkPatternsIn } from '../../lit/filecheck';
import { literal } from '../../lit/pattern';
import { countWhile } from '../../text/search';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit } from '../fixes/fix';
import { mentionsNamed } from '../navigation/symbols';
import { focusOf, inOrder } from '../ranges';

/** A name without its sigil or quotes, before and after, and where the code writes it. */
export interface NameChange {
  readonly old: string;
  readonly name: string;
  readonly places: readonly OffsetRange[];
}

/** For a value, block or alias. Another of that name may be meant, so only expectations about its own lines count. */
export function renameInExpectations(buffer: TextBuffer, sigil: string, { old, name, places }: NameChange): Edit[] {
  const pattern = new RegExp(`(?<=${literal(sigil)}|alias id ')${literal(old)}(?![\\w$-]|\\.\\w)`, 'g');
  return expectationsAbout(buffer, places).flatMap((range) => replaceIn(buffer, range, pattern, name));
}

export function renameSymbolInTests(buffer: TextBuffer, chunk: Chunk, change: NameChange): Edit[] {
  const { old, name, places } = change;
  const word = `${literal(old)}(?![\\w$]|\\.\\w)`;
  // `[[@LINE]]` is FileCheck's own.
  const reference = new RegExp(`(?<!\\[\\[#?)@(?:${word}|"${literal(old)}")`, 'g');
  const inString = new RegExp(`(?<=\\bsym_name = ")${literal(old)}(?=")`, 'g');
  const wholeLabel = new RegExp(`(?<=^\\s*)${literal(old)}(?=\\s*[(:]?\\s*$)`, 'g');
  const quoted = new RegExp(`(?<=(?<!@)['"])${literal(old)}(?=['"])`, 'g');
  const printed = printAttribute(symbolRefAttribute([name]));

  const inChecks = checkPatternsIn(buffer, chunk).flatMap((pattern) => [
    ...replaceIn(buffer, pattern, reference, printed),
    ...replaceIn(buffer, pattern, inString, name),
    ...(pattern.isLabel ? replaceIn(buffer, pattern, wholeLabel, name) : []),
  ]);
  const own = new Set(places.map(({ start }) => start));
  const others = mentionsNamed(chunk, old)
    .map(focusOf)
    .filter(({ start }) => !own.has(start));
  const about = new Set(expectationsAbout(buffer, places).map(({ start }) => start));
  const inExpectations = expectationTexts(buffer)
    .filter(({ start }) => about.has(start) || (others.length === 0 && chunk.start <= start && start < chunk.end))
    .flatMap((range) => [
      ...replaceIn(buffer, range, reference, printed),
      ...(about.has(range.start) ? replaceIn(buffer, range, quoted, name) : []),
    ]);
  const meant = others.length === 0 ? inChecks : standingFor(buffer, inChecks, own, inOrder([...places, ...others]));
  return [...meant, ...inExpectations];
}

/**
 * Among symbols of one name, the mentions in CHECK lines follow those in the code one for one. Where their numbers
 * differ, each stands for the one on the nearest line.
 */
function standingFor(
  buffer: TextBuffer,
  checks: readonly Edit[],
  own: ReadonlySet<number>,
  code: readonly OffsetRange[],
): Edit[] {
  return checks
    .toSorted((a, b) => a.start - b.start)
    .filter((check, index) => {
      if (checks.length === code.length) return own.has(code[index].start);
      const next = countWhile(code, ({ start }) => start < check.start);
      const distance = (to: OffsetRange | undefined): number =>
        to ? Math.abs(buffer.lineAt(to.start) - buffer.lineAt(check.start)) : Number.POSITIVE_INFINITY;
      return own.has(code[distance(code[next]) <= distance(code[next - 1]) ? next : next - 1].start);
    });
}

function expectationsAbout(buffer: TextBuffer, places: readonly OffsetRange[]): OffsetRange[] {
  const lines = new Set<number | undefined>(places.map(({ start }) => buffer.lineAt(start)));
  return expectationTexts(buffer).filter(({ line }) => lines.has(line));
}

/** What stands between the braces, which leaves out the `@below` before them. */
const expectationTexts = (buffer: TextBuffer): (OffsetRange & { line: number | undefined })[] =>
  new Expectations(buffer).all.map(({ end, text, line }) => {
    const close = end - '}}'.length;
    return { start: close - text.length, end: close, line };
  });

const replaceIn = (buffer: TextBuffer, { start, end }: OffsetRange, pattern: RegExp, text: string): Edit[] =>
  Array.from(buffer.slice(start, end).matchAll(pattern), ({ index, 0: { length } }) => ({
    start: start + index,
    end: start + index + length,
    text,
  }));
