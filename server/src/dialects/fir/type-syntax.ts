/** The syntax of FIR's types, with the rules that flang checks as it reads them. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import { DYNAMIC, type Type } from '../../ir/types';
import { parseDimensionList } from '../../syntax/builtin/types';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import { parseRemembered } from './record-spellings';
import { isBox, isFir } from './type-queries';
import {
  characterType,
  firVectorType,
  kindType,
  type Member,
  rankType,
  recordType,
  sequenceType,
  wrapperType,
} from './types';

const NOT_REFERENCED = ['shape', 'shapeshift', 'slice', 'field', 'len', 'ref', 'tdesc'];
const NOT_MEMBERS = [...NOT_REFERENCED, 'boxchar', 'shift'];
const CLASS_ELEMENTS = ['type', 'array', 'heap', 'ptr', 'char', 'logical', 'none', 'integer', 'float', 'complex'];
/** flang 19 and earlier write these in place of builtin types. */
const FORMER_TYPES = ['complex', 'real'];

const sortOf = (type: Type): string => (type.kind === 'dialect-type' ? type.name.replace(/^fir\./, '') : type.kind);

export function registerTypes(dialect: DialectBuilder): void {
  const register = (mnemonics: readonly string[], parseBody: (parser: Parser, name: string) => Type): void => {
    for (const name of mnemonics.map((mnemonic) => `fir.${mnemonic}`)) {
      dialect.type(name, {
        parse: (parser) =>
          parseRemembered(parser, name, () => {
            parser.expect('<');
            const type = parseBody(parser, name);
            parser.expect('>');
            return type;
          }),
      });
    }
  };
  for (const name of ['fir.field', 'fir.len', 'fir.void', 'fir.dscope']) dialect.type(name, {});
  register(['boxchar', 'int', 'unsigned', 'logical'], (parser, name) => kindType(name, parser.integer(32)));
  register(['shape', 'shapeshift', 'shift', 'slice'], (parser, name) => rankType(name, parser.integer(32)));
  register(['boxproc', 'heap', 'ptr', 'llvm_ptr', 'tdesc'], (parser, name) => wrapperType(name, parser.type()));
  register(['ref', 'box', 'class'], parseMaybeVolatile);
  register(['char'], parseCharacter);
  register(['array'], parseSequence);
  register(['type'], parseRecord);
  register(['vector'], (parser) => firVectorType(parser.integer(), parser.colonType()));
  dialect.unknownType((mnemonic) =>
    FORMER_TYPES.includes(mnemonic) ? notUnderstood() : `unknown fir type: ${mnemonic}`,
  );
}

function parseMaybeVolatile(parser: Parser, name: string): Type {
  const at = parser.start;
  const element = parser.type();
  const isVolatile = parser.accept(',');
  // Older versions give a box a layout map here.
  if (isVolatile && name === 'fir.box' && (parser.is('#name') || parser.isKeyword('affine_map'))) notUnderstood();
  if (isVolatile) parser.expectKeyword('volatile');
  const reject = (message: string): never => parser.fail(message, { at, code: 'invalid-type' });
  if (name === 'fir.ref') {
    if (NOT_REFERENCED.includes(sortOf(element))) reject(`cannot build a reference to type: ${quoteType(element)}`);
  } else if (name === 'fir.box' ? isBox(element) : !isOpaque(element) && !CLASS_ELEMENTS.includes(sortOf(element))) {
    reject('invalid element type');
  }
  return wrapperType(name, element, isVolatile);
}

function parseCharacter(parser: Parser): Type {
  const kind = parser.integer(32);
  if (!parser.accept(',')) return characterType(kind, 1);
  return characterType(kind, parser.accept('?') ? DYNAMIC : parser.integer());
}

function parseSequence(parser: Parser): Type {
  const isAssumedRank = parser.accept('*');
  if (isAssumedRank) parser.expect(':');
  const shape = isAssumedRank ? [] : parseDimensionList(parser);
  return sequenceType(shape, parser.type(), parser.accept(',') ? parser.attribute() : undefined);
}

/** `name(lengths){fields}`, where the fields of a packed record are in `<{ }>`. */
function parseRecord(parser: Parser): Type {
  const at = parser.start;
  const name = parser.keyword();
  const member = (): Member => ({ name: parser.keyword(), type: parser.colonType() });
  let lengths: Member[] = [];
  let fields: Member[] = [];
  if (parser.accept('(')) {
    lengths = parser.commaSeparated(member);
    parser.expect(')');
  }
  const isPacked = parser.accept('<');
  if (parser.accept('{')) {
    fields = parser.commaSeparated(member);
    parser.expect('}');
  }
  const reject = (message: string): never => parser.fail(message, { at, code: 'invalid-type' });
  if (lengths.some(({ type }) => type.kind !== 'integer' && !isFir(type, 'fir.int') && !isOpaque(type))) {
    reject('LEN parameter must be integral type');
  }
  if (fields.some(({ type }) => NOT_MEMBERS.includes(sortOf(type)))) reject('field parameter has invalid type');
  const names = new Set<string>();
  for (const [index, each] of [...lengths, ...fields].entries()) {
    if (names.has(each.name))
      reject(`${index < lengths.length ? 'LEN parameter' : 'field'} cannot have duplicate name`);
    names.add(each.name);
  }
  return recordType(name, lengths, fields, isPacked);
}
