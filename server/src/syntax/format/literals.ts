/** The keywords and punctuation of a format. */
import type { Punctuation } from '../lexer';
import type { Parser } from '../parser';
import { isKeywordLiteral } from './grammar';

export function expectLiteral(text: string): (parser: Parser) => void {
  if (isKeywordLiteral(text)) return (parser) => parser.expectKeyword(text);
  return (parser) => parser.expect(text as Punctuation);
}

export function acceptLiteral(text: string): (parser: Parser) => boolean {
  if (isKeywordLiteral(text)) return (parser) => parser.acceptKeyword(text);
  return (parser) => parser.accept(text as Punctuation);
}
