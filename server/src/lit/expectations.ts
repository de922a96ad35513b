/** A document's `expected-error` comments and their kin, and which of them a diagnostic meets. */

import type { OffsetRange } from '../analysis/diagnostic';
import { type DirectiveComment, DirectiveComments } from '../analysis/directive-comments';
import type { TextBuffer } from '../text/text-buffer';
import { compilePattern, type Pattern } from './pattern';

export interface Expectation extends OffsetRange {
  /** `error`, `warning`, `note` or `remark`. */
  readonly kind: string;
  readonly text: string;
  readonly pattern: Pattern | undefined;
  /** The line that it is about; undefined for `@unknown`. */
  readonly line: number | undefined;
}

/** One diagnostic or note as `mlir-opt` gives it. */
export interface Emission extends OffsetRange {
  readonly kind: string;
  readonly message: string;
  /** Undefined where its location has no line. */
  readonly line: number | undefined;
}

interface Written extends Pick<Expectation, 'kind' | 'text' | 'pattern'> {
  readonly place: string;
}

const HEAD = /expected-(error|note|remark|warning)(-re)? *(?:@([+-]\d+|above|below|unknown) *)?\{\{/;
const COMMENTS = new DirectiveComments('expected-', read);

export class Expectations {
  readonly all: readonly Expectation[];
  private readonly met = new Set<Expectation>();
  private readonly byLine = new Map<number | undefined, Expectation[]>();

  constructor(buffer: TextBuffer) {
    this.all = place(COMMENTS.in(buffer), buffer.lineCount);
    for (const expectation of this.all) {
      const others = this.byLine.get(expectation.line);
      if (others) others.push(expectation);
      else this.byLine.set(expectation.line, [expectation]);
    }
  }

  get unmet(): Expectation[] {
    return this.all.filter((expectation) => !this.met.has(expectation));
  }

  /** True where it is expected. As in MLIR, it meets only the first expectation that fits, met before or not. */
  meet({ kind, line, message }: Emission): boolean {
    const found = this.byLine.get(line)?.find((each) => each.kind === kind && matches(each, message));
    if (found) this.met.add(found);
    return found !== undefined;
  }
}

function matches({ text, pattern }: Expectation, message: string): boolean {
  if (!pattern) return message.includes(text);
  return pattern.kind === 'regex' ? pattern.regex.test(message) : pattern.kind === 'unsupported';
}

function read(line: string): Written | undefined {
  const head = line.endsWith('}}') ? HEAD.exec(line) : null;
  if (!head) return undefined;
  const [{ length }, kind, isRegex, place = '+0'] = head;
  const text = line.slice(head.index + length, -2);
  return { kind, text, place, pattern: isRegex ? compilePattern(text) : undefined };
}

/** `@above` and `@below` skip the lines of other expectations. */
function place(comments: readonly DirectiveComment<Written>[], lineCount: number): Expectation[] {
  let first = 0;
  let last = -1;
  return comments.map(({ start, end, line, value: { kind, text, pattern, place } }, index) => {
    if (index > last) {
      first = last = index;
      while (comments[last + 1]?.line === comments[last].line + 1) last++;
    }
    let target: number | undefined;
    if (place === 'above') target = Math.max(0, comments[first].line - 1);
    else if (place === 'below') target = Math.min(lineCount - 1, comments[last].line + 1);
    else if (place !== 'unknown') target = line + Number(place);
    return { start, end, kind, text, pattern, line: target };
  });
}
