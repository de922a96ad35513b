/** The syntax of the encoding that makes a tensor sparse. Once read, it is opaque. */
import { affineDimension, affineSymbol } from '../../ir/affine-expressions';
import { notUnderstood } from '../../ir/problem';
import { ExpressionReader } from '../../syntax/builtin/affine';
import type { Parser } from '../../syntax/parser';
import type { RegisterDialect } from '../builder';

const KEYS = ['map', 'posWidth', 'crdWidth', 'explicitVal', 'implicitVal'];
const FORMATS = ['dense', 'batch', 'compressed', 'loose_compressed', 'singleton', 'structured'];
const PROPERTIES = ['nonunique', 'nonordered', 'soa'];

/** Words from before LLVM 19. A text from then may have nothing else that shows its release. */
const RETIRED =
  /^(?:dimLevelType|lvlTypes|dimOrdering|higherOrdering|dimToLvl|(?:pointer|index)BitWidth|slice|dimSlices|block2_4|high)$/;

export const registerSparseTensor: RegisterDialect = (dialect) => {
  dialect.attribute('sparse_tensor.encoding', { parse: parseEncoding });
};

function parseEncoding(parser: Parser): undefined {
  parser.expect('<');
  parser.expect('{');
  while (parser.is('identifier')) {
    const key = parseWord(parser, KEYS, 'unexpected key');
    parser.expect('=');
    if (key === 'map') parseMap(parser);
    else parser.attribute();
    if (!parser.accept(',')) break;
  }
  parser.expect('}');
  parser.expect('>');
}

/** `[symbols] {levels} (dimension = expression : slice, ...) -> (level = expression : format, ...)` */
function parseMap(parser: Parser): void {
  const [overDimensions, overLevels] = [new ExpressionReader(parser), new ExpressionReader(parser)];
  const declared = new Set<string>();
  const declare = (variable: typeof affineSymbol, ...readers: ExpressionReader[]): string => {
    if (!parser.is('identifier')) parser.failCustom('expected bare identifier');
    if (declared.has(parser.spelling)) parser.failCustom(`redefinition of identifier '${parser.spelling}'`);
    const name = parser.take();
    // The expressions are not kept, so any distinct position will do.
    for (const reader of readers) reader.bind(name, variable(declared.size));
    declared.add(name);
    return name;
  };
  if (parser.is('['))
    parser.delimited('[', () => declare(affineSymbol, overDimensions, overLevels), ' in symbol binding list');
  const levels = new Set(parser.accept('{') ? parser.listUntil('}', () => declare(affineDimension, overLevels)) : []);
  const parseDimension = (): void => {
    declare(affineDimension, overDimensions);
    if (parser.accept('=')) overLevels.expression();
    if (parser.accept(':')) parser.attribute();
  };
  const parseLevel = (): void => {
    if (levels.size > 0) {
      if (!parser.is('identifier')) parser.failCustom('expected bare identifier');
      if (!levels.has(parser.spelling)) parser.failCustom(`use of undeclared identifier '${parser.spelling}'`);
      parser.advance();
      parser.expect('=');
    }
    overDimensions.expression();
    parser.expect(':');
    parseLevelFormat(parser);
  };
  parser.delimited('(', parseDimension, ' in dimension-specifier list');
  parser.expect('->');
  const at = parser.start;
  const count = parser.delimited('(', parseLevel, ' in level-specifier list').length;
  if (levels.size === 0 || count === levels.size) return;
  parser.failCustom(
    'Level-rank mismatch between forward-declarations and specifiers. ' +
      `Declared ${levels.size} level-variables; but got ${count} level-specifiers.`,
    { at },
  );
}

/** `compressed(nonunique)`, `structured[2, 4]` */
function parseLevelFormat(parser: Parser): void {
  const at = parser.start;
  if (!parser.is('identifier')) parser.failCustom('expected valid level format (e.g. dense, compressed or singleton)');
  if (parseWord(parser, FORMATS, 'unknown level format') === 'structured') {
    const sizes = parser.is('[') ? parser.delimited('[', () => parser.integer(), ' in structured n out of m') : [];
    if (sizes.length !== 2) parser.failCustom('expected exactly 2 structured sizes', { at });
    if (sizes[0] > sizes[1]) parser.failCustom('expected n <= m in n_out_of_m', { at });
  }
  if (parser.is('('))
    parser.delimited('(', () => parseWord(parser, PROPERTIES, 'unknown level property'), ' in level property list');
}

function parseWord(parser: Parser, allowed: readonly string[], complaint: string): string {
  const word = parser.optionalKeyword(allowed);
  if (word !== undefined) return word;
  if (RETIRED.test(parser.spelling)) notUnderstood();
  return parser.failCustom(`${complaint}: ${parser.spelling}`, { hint: `Write one of: ${allowed.join(', ')}.` });
}
