/**
 * The tree keeps no places for types or keywords, which would cost memory on every op. A feature that needs them has
 * the real lexer and parser read its one item again.
 */
import type { OffsetRange } from '../analysis/diagnostic';
import { ownStretches, tokensIn } from '../analysis/written-tokens';
import type { Analysis } from '../document/analysis';
import type { Item } from '../ir/item';
import { NOT_UNDERSTOOD } from '../ir/problem';
import type { Type } from '../ir/types';
import type { Token } from '../syntax/lexer';
import { Parser, SyntaxFailure } from '../syntax/parser';
import { TextBuffer } from '../text/text-buffer';

export interface WrittenType {
  readonly type: Type;
  readonly range: OffsetRange;
}

const TYPE_STARTS: readonly Token[] = ['identifier', '!name', '('];

/** Each type that an item writes outside its regions, in any spelling. A type comes before those nested in it. */
export function* typesWrittenIn(analysis: Analysis, item: Item): Generator<WrittenType> {
  for (const stretch of ownStretches(item)) {
    const typeAt = typeReader(analysis, stretch);
    for (const { kind, start } of tokensIn(analysis.buffer, stretch)) {
      const found = TYPE_STARTS.includes(kind) && typeAt(start);
      if (found) yield found;
    }
  }
}

/** Reads the type that starts at an offset and ends within the range, if there is one. */
export function typeReader(analysis: Analysis, within: OffsetRange): (start: number) => WrittenType | undefined {
  const { aliases } = analysis.chunkAt(within.start);
  const excerpt = new TextBuffer(analysis.buffer.slice(within.start, within.end));
  return (start) => {
    const parser = new Parser(
      excerpt,
      excerpt.length,
      analysis.rules,
      (name) => aliases.get(name)?.definitions[0]?.value,
    );
    try {
      parser.jumpTo(start - within.start);
      const type = parser.optionalType();
      if (!type || type.kind === 'unknown') return undefined;
      return { type, range: { start, end: within.start + parser.previousEnd } };
    } catch (failure) {
      if (failure instanceof SyntaxFailure || failure === NOT_UNDERSTOOD) return undefined;
      throw failure;
    }
  };
}
