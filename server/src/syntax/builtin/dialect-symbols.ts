/** What starts with `!` or `#`: an alias, or a dialect's type or attribute. */
import { type Attribute, opaqueAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { NOT_UNDERSTOOD, notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import { NONE, opaqueType, type Type } from '../../ir/types';
import type { DialectSyntax } from '../language';
import type { Mark } from '../lexer';
import { NESTING_LIMIT, type Parser, SyntaxFailure } from '../parser';
import { skipBody } from './dialect-body';
import { rejectAttribute } from './numbers';
import { parseCached } from './spelling-cache';

/**
 * A body is skipped once before its dialect reads it, at every level. Failing in the first skip keeps a very deep body
 * from taking quadratic time.
 */
const BRACKETS_PER_LEVEL = 4;
/** Reading an attribute by its format takes many stack frames, so those nested deeper than this are kept opaque. */
const DEEPEST_UNDERSTOOD_ATTRIBUTE = 128;

/** Where the parts of `!dialect.mnemonic<...>` or `!dialect<mnemonic ...>` are. Offsets are absolute. */
interface DialectSymbol {
  readonly dialectName: string;
  readonly dialect: DialectSyntax | undefined;
  readonly start: number;
  readonly mnemonicStart: number;
  /** The `<`, where there is a body. */
  readonly body: Mark | undefined;
  readonly end: number;
}

export function parseDialectType(parser: Parser): Type {
  if (isAlias(parser)) return parseOptionalAlias<Type>(parser) ?? notUnderstood();
  return parseCached(parser, parseSpeltType);
}

export function parseDialectAttribute(parser: Parser, type: Type | undefined): Attribute {
  let attribute: Attribute;
  if (isAlias(parser)) attribute = parseOptionalAlias<Attribute>(parser) ?? notUnderstood();
  else attribute = type ? parseSpeltAttribute(parser, type) : parseCached(parser, parseSpeltAttribute);
  if (type && attribute.kind !== 'opaque-attr' && 'type' in attribute && differ(attribute.type ?? NONE, type)) {
    const types = `expected ${quoteType(type)}, but got ${quoteType(attribute.type ?? NONE)}`;
    rejectAttribute(parser, `attribute type different than expected: ${types}`, parser.start);
  }
  return attribute;
}

/** Whether the current `!name` or `#name` is an alias: it has no dot, and no `<` touches it. */
export const isAlias = (parser: Parser): boolean => !hasBody(parser) && !parser.spelling.includes('.');

/** Consumes an alias, whose sigil decides `T`. Undefined where its definition could not be read. */
export function parseOptionalAlias<T extends Type | Attribute>(parser: Parser): T | undefined {
  const { spelling } = parser;
  const value = parser.resolveAlias(spelling, parser.start);
  if (value === null) parser.fail(`undefined symbol alias id '${spelling.slice(1)}'`, { code: 'undefined-alias' });
  parser.advance();
  return value as T | undefined;
}

/** Consumes the `<...>` at the current token without understanding it. The names in it stay navigable. */
export function skipDialectBody(parser: Parser): void {
  skipBody(parser, true);
}

const hasBody = (parser: Parser): boolean => parser.codeAt(parser.end) === 60;

function parseSpeltType(parser: Parser): Type {
  const symbol = skipSymbol(parser);
  const type = askDialect<Type>(parser, symbol, 'parseType', undefined);
  return type ?? opaqueType(...describeOpaque(parser, symbol));
}

function parseSpeltAttribute(parser: Parser, givenType?: Type): Attribute {
  const symbol = skipSymbol(parser);
  const type = parser.accept(':') ? parser.type() : givenType;
  const attribute = askDialect<Attribute>(parser, symbol, 'parseAttribute', type);
  return attribute ?? opaqueAttribute(...describeOpaque(parser, symbol), type === NONE ? undefined : type);
}

function skipSymbol(parser: Parser): DialectSymbol {
  const { start, spelling } = parser;
  const dot = spelling.indexOf('.');
  const dialectName = spelling.slice(1, dot < 0 ? undefined : dot);
  const isTooDeep = spelling[0] === '#' && parser.depth >= DEEPEST_UNDERSTOOD_ATTRIBUTE;
  const dialect = isTooDeep ? undefined : parser.language.dialect(dialectName);
  const bodyFollows = hasBody(parser);
  parser.advance();
  const body = bodyFollows ? parser.mark() : undefined;
  if (body && dot < 0 && parser.language.conventions.quotesDialectBodies) {
    parser.advance();
    if (!parser.is('string')) parser.fail('expected string literal data in dialect symbol');
    const mnemonicStart = parser.start + 1;
    // The dialect reads the text in place, where escapes would mislead it.
    const hasEscapes = parser.take().includes('\\');
    parser.expect('>', "expected '>' in dialect symbol");
    return {
      dialectName,
      dialect: hasEscapes ? undefined : dialect,
      start,
      mnemonicStart,
      body,
      end: parser.previousEnd,
    };
  }
  const mostBrackets = isTooDeep ? NESTING_LIMIT - parser.depth : dialect && BRACKETS_PER_LEVEL * NESTING_LIMIT;
  if (body) skipBody(parser, !dialect, mostBrackets);
  return { dialectName, dialect, start, mnemonicStart: start + dialectName.length + 2, body, end: parser.previousEnd };
}

/** Lets the dialect read a symbol that has been skipped. As in MLIR, it does not matter how much of it that reads. */
function askDialect<T extends Type | Attribute>(
  parser: Parser,
  symbol: DialectSymbol,
  method: 'parseType' | 'parseAttribute',
  type: Type | undefined,
): T | undefined {
  if (!symbol.dialect) return undefined;
  const { customOpName, depth } = parser;
  const mentionCount = parser.mentions.length;
  const after = parser.mark();
  let result: T | undefined;
  try {
    parser.customOpName = undefined;
    parser.dialectBody = symbol.body && { start: symbol.body.start, end: symbol.end };
    parser.resumeAt(symbol.mnemonicStart);
    result = symbol.dialect[method](parser, type) as T | undefined;
  } catch (thrown) {
    if (thrown instanceof SyntaxFailure)
      thrown.facts = { within: parser.source(symbol.start, symbol.body?.start ?? symbol.end), ...thrown.facts };
    if (thrown !== NOT_UNDERSTOOD) throw thrown;
  } finally {
    parser.customOpName = customOpName;
    parser.depth = depth;
    parser.dialectBody = undefined;
  }
  if (!result && symbol.body) {
    parser.mentions.length = mentionCount;
    parser.rewind(symbol.body);
    skipDialectBody(parser);
  }
  parser.rewind(after);
  return result;
}

function describeOpaque(
  parser: Parser,
  { dialectName, start, mnemonicStart, end }: DialectSymbol,
): [name: string, text: string] {
  if (!/^[a-z_][\w$]*$/i.test(dialectName)) parser.fail(`invalid dialect namespace '${dialectName}'`, { at: start });
  const text = parser.source(start, end);
  const mnemonic = /^[\s"]*([\w$.]*)/.exec(text.slice(mnemonicStart - start))?.[1];
  return [mnemonic ? `${dialectName}.${mnemonic}` : dialectName, text];
}
