/** A compiled format is a tree of closures, which read from a parser into the state of one op, type or attribute. */

import type { Attribute } from '../../ir/attributes';
import type { Type } from '../../ir/types';
import type { AttributePredicate, TypePredicate } from '../../ods/schema';
import type { Punctuation } from '../lexer';
import type { Parser } from '../parser';
import { isKeywordLiteral } from './grammar';

export type Step<P, State> = (parser: P, state: State) => void;

/** Reads the start of an optional group, and says whether it was there. */
export type Guard<P, State> = (parser: P, state: State) => boolean;

export function sequence<P, State>(steps: readonly Step<P, State>[]): Step<P, State> {
  if (steps.length === 1) return steps[0];
  return (parser, state) => {
    for (let index = 0; index < steps.length; index++) steps[index](parser, state);
  };
}

export function branch<P, State>(
  guard: Guard<P, State>,
  present: Step<P, State>,
  absent: Step<P, State>,
): Step<P, State> {
  return (parser, state) => (guard(parser, state) ? present(parser, state) : absent(parser, state));
}

/** Reads a keyword or punctuation that the format spells out. */
export function expectLiteral(text: string): (parser: Parser) => void {
  if (isKeywordLiteral(text)) return (parser) => parser.expectKeyword(text);
  return (parser) => parser.expect(text as Punctuation);
}

export function acceptLiteral(text: string): (parser: Parser) => boolean {
  if (isKeywordLiteral(text)) return (parser) => parser.acceptKeyword(text);
  return (parser) => parser.accept(text as Punctuation);
}

/** What compiling a format needs from the layers above. */
export interface FormatContext {
  /** Reads a type that a table gives as text. */
  typeFromText(text: string): Type;
  /** A test for types that certainly break the predicate. */
  rejectsType(predicate: TypePredicate): (type: Type) => boolean;
  rejectsAttribute(predicate: AttributePredicate): (attribute: Attribute) => boolean;
}
