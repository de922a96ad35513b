/** Looks ahead, consuming nothing, to guess where items start in text that we only skim. */
import type { ItemParser } from './item-parser';
import { resolveOpName } from './op-names';

/** Names that dialects often leave unqualified. */
const BARE_OPS = new Set(['return', 'call', 'yield', 'module', 'func']);
const LONGEST_RESULT_LIST = 4096;

/** With `isOutdented` the token is indented no deeper than the item being skimmed, so weaker signs count. */
export function startsItem(parser: ItemParser, isOutdented: boolean): boolean {
  const { token } = parser;
  if (token === '{-#') return true;
  if (token === 'identifier' && !looksLikeOpName(parser)) return false;
  return lookingAhead(parser, () => {
    if (token === '%name') return skipResultNames(parser) && namesOp(parser, isOutdented);
    if (token === 'identifier' || token === 'string') return namesOp(parser, false);
    parser.advance();
    if (token === '^name') return parser.is(':') || (parser.is('(') && isOutdented);
    return (token === '#name' || token === '!name') && isOutdented && parser.is('=');
  });
}

/** Whether the current `{` opens a region, and not a dictionary or a list. */
export function opensRegion(parser: ItemParser): boolean {
  return lookingAhead(parser, () => {
    parser.advance();
    if (parser.is('^name') || parser.is('end') || parser.is('}')) return true;
    if (parser.is('%name')) return (parser.startsLine && !continuesList(parser)) || startsItem(parser, true);
    if (parser.is('string')) return namesOp(parser, true);
    if (!parser.is('identifier')) return parser.startsLine;
    const isOpName = looksLikeOpName(parser);
    const name = parser.take();
    // A lone name is a unit attribute, unless it is an op that needs no operands.
    if (parser.is('}')) return /(^|\.)(return|yield|terminator)$/.test(name) || !!parser.language.op(name);
    return !parser.is('=') && !parser.is(',') && (isOpName || !parser.is(':'));
  });
}

function continuesList(parser: ItemParser): boolean {
  return lookingAhead(parser, () => {
    parser.advance();
    return parser.is(',') || parser.is('}') || parser.is(':');
  });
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
  return !parser.is('=') && !parser.is(',');
}

function lookingAhead(parser: ItemParser, look: () => boolean): boolean {
  const mark = parser.mark();
  const found = look();
  parser.rewind(mark);
  return found;
}
