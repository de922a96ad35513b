/** Looks ahead, consuming nothing, to guess where items start in text that we only skim. */
import { dialectOf } from '../ir/dialect-name';
import type { ItemParser } from './item-parser';
import type { Language } from './language';
import { resolveOpName } from './op-names';

/** Names that dialects often leave unqualified. */
const BARE_OPS = new Set(['return', 'call', 'yield', 'module', 'func']);
const TERMINATOR = /(^|[._])(return|yield|terminator)$/i;
const LONGEST_RESULT_LIST = 4096;
const GREATER_THAN = 62;

/**
 * `isOutdented` says that the token is indented no deeper than the item being skimmed. It is then likelier to start a
 * new item, so less evidence is needed.
 */
export function startsItem(parser: ItemParser, isOutdented: boolean): boolean {
  const { token } = parser;
  if (token === '{-#') return true;
  if (token === 'identifier' && !looksLikeOpName(parser)) return false;
  return lookingAhead(parser, () => {
    if (token === '%name') {
      if (!skipResultNames(parser)) return false;
      // After results, even `pdl.attribute = 1` is an op.
      return (isOutdented && parser.is('identifier') && looksLikeOpName(parser)) || namesOp(parser, isOutdented);
    }
    if (token === 'identifier' || token === 'string') return namesOp(parser, false);
    parser.advance();
    if (token === '^name') return parser.is(':') || (parser.is('(') && isOutdented);
    return (token === '#name' || token === '!name') && isOutdented && parser.is('=');
  });
}

/** Whether the current token names a location, as in `"f"("a.py":1:2)`, though it looks like an op in generic form. */
export function namesLocation(parser: ItemParser): boolean {
  return (
    parser.is('string') &&
    lookingAhead(parser, () => parser.accept('string') && parser.accept('(') && !parser.is('%name') && !parser.is(')'))
  );
}

/** Whether the current `{` opens a region, and not a dictionary or a list. A broken op's may start with anything. */
export function opensRegion(parser: ItemParser, isBroken: boolean): boolean {
  return lookingAhead(parser, () => {
    parser.advance();
    if (parser.is('^name') || parser.is('end') || parser.is('}')) return true;
    const { startsLine } = parser;
    if (parser.is('%name')) return startsItem(parser, true) || (startsLine && !continuesList(parser));
    if (parser.is('string')) return namesOp(parser, true);
    if (!parser.is('identifier')) return startsLine && isBroken;
    const isOpName = looksLikeOpName(parser);
    const name = parser.take();
    // A lone name is a unit attribute, or stands for a whole body as in `linalg.map { arith.addf }`.
    if (parser.is('}')) return TERMINATOR.test(name) || (startsLine && mayNameOp(parser, name));
    if (parser.is('{') && !startsLine && !isBroken) return !startsDictionary(parser);
    return !parser.is('=') && !parser.is(',') && (isOpName || !parser.is(':'));
  });
}

/** Whether the current token is an `=`, and not half of the `=>` that some dialects write. */
export const isAtEquals = (parser: ItemParser): boolean => parser.is('=') && parser.codeAt(parser.end) !== GREATER_THAN;

/** Whether the current value is an element of a list, and not the start of an op that is being typed. */
function continuesList(parser: ItemParser): boolean {
  return lookingAhead(parser, () => {
    parser.advance();
    if (parser.is('}')) return true;
    if (parser.startsLine || parser.is('end') || parser.is('string')) return false;
    if (parser.is('identifier')) return !looksLikeOpName(parser);
    if (!isAtEquals(parser)) return true;
    parser.advance();
    return parser.is('%name') && !parser.startsLine;
  });
}

function mayNameOp({ language }: ItemParser, name: string): boolean {
  return !!language.op(name) || (name.includes('.') && isOfUnknownDialect(language, name));
}

function isOfUnknownDialect(language: Language, name: string): boolean {
  const dialect = dialectOf(name);
  return !language.dialect(dialect) && !language.isOfOtherRelease(dialect);
}

function startsDictionary(parser: ItemParser): boolean {
  parser.advance();
  return parser.accept('identifier') && (parser.is('=') || parser.is(','));
}

function looksLikeOpName({ spelling, language, enclosing }: ItemParser): boolean {
  return (
    spelling.includes('.') || BARE_OPS.has(spelling) || !!resolveOpName(language, spelling, enclosing.defaultDialect)
  );
}

function skipResultNames(parser: ItemParser): boolean {
  for (let count = 0; count < LONGEST_RESULT_LIST && parser.accept('%name'); count++) {
    if (parser.accept(':') && !parser.accept('integer')) return false;
    if (!parser.accept(',')) return parser.accept('=');
  }
  return false;
}

function namesOp(parser: ItemParser, takesAnyName: boolean): boolean {
  if (parser.accept('string')) return parser.is('(');
  if (!parser.is('identifier') || !(takesAnyName || looksLikeOpName(parser))) return false;
  parser.advance();
  return !isAtEquals(parser) && !parser.is(',');
}

function lookingAhead(parser: ItemParser, look: () => boolean): boolean {
  const mark = parser.mark();
  const found = look();
  parser.rewind(mark);
  return found;
}
