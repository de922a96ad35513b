/** The FIR attributes whose syntax is C++ upstream. */
import { type Attribute, dialectAttribute } from '../../ir/attributes';
import { printType } from '../../ir/print';
import { enumNamed } from '../../syntax/format/stripped';
import type { Parser } from '../../syntax/parser';
import { nearest } from '../../text/nearest';
import type { DialectBuilder } from '../builder';

export const TYPE_GUARDS = ['fir.type_is', 'fir.class_is'];
export const CASE_TAGS = ['fir.point', 'fir.lower', 'fir.upper', 'fir.interval'];

export function registerAttributes(dialect: DialectBuilder): void {
  for (const name of [...CASE_TAGS, 'fir.locality_specifier_type']) dialect.attribute(name, {});
  for (const name of TYPE_GUARDS) {
    dialect.attribute(name, {
      parse(parser) {
        parser.expect('<');
        const type = parser.type();
        parser.expect('>');
        return dialectAttribute(name, { type }, `#${name}<${printType(type)}>`);
      },
    });
  }
  dialect.attribute('fir.var_attrs', { parse: parseVariableFlags });
}

function parseVariableFlags(parser: Parser): Attribute {
  const known = enumNamed(parser.language, 'fir.FortranVariableFlagsEnum')?.cases.map(({ keyword }) => keyword) ?? [];
  const written = parser.delimited('<', () => {
    const at = parser.start;
    const flag = parser.optionalKeyword(known);
    if (flag !== undefined) return flag;
    const other = parser.keyword();
    const facts = { at, code: 'invalid-attribute', meant: nearest(other, known) } as const;
    return parser.fail(`Unknown fortran variable attribute: ${other}`, facts);
  });
  const flags = known.filter((flag) => flag !== 'None' && written.includes(flag));
  return dialectAttribute('fir.var_attrs', { flags: flags.join('|') }, `#fir.var_attrs<${flags.join(', ') || 'None'}>`);
}
