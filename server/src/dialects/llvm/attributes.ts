/** The llvm dialect's attributes that have syntax or rules beyond their table. */
import { elementsOf, stringOf } from '../../ir/attribute-queries';
import { type Attribute, type DialectAttribute, dialectAttribute, integerAttribute } from '../../ir/attributes';
import { printAttribute } from '../../ir/print';
import type { Verifier } from '../../semantics/verifier';
import { failTypeKind } from '../../syntax/format/stripped';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import { parseKnownType } from '../common/kinds';
import { mayBeNamed } from './module-level';

/** The letters that start the parts of a data layout string. */
const LAYOUT_SPECIFIERS = 'eEifvapnsSFPAGm';

export function registerAttributes(dialect: DialectBuilder): void {
  dialect.releases(20).attribute('llvm.constant_range', { parse: parseRange });
  dialect.releases(19).attribute('llvm.target_features', { verify: checkFeatures });
  dialect.releases(20).attribute('llvm.alias_scope', { verify: checkAliasScope });
  dialect.releases(21).attribute('llvm.mlir.module_flag', { verify: checkModuleFlag });
  dialect.lacks('#llvm.di_expression', 'the syntax of the arguments of its operations');
  dialect.lacks('#llvm.tbaa_type_desc', 'the syntax of its members');
  dialect.lacks('llvm.data_layout', 'what follows the letter that starts each part of the string');
  dialect.releases(17).discardableAttribute('llvm.data_layout', verifyLayoutIsString);
  dialect.releases(20).discardableAttribute('llvm.data_layout', verifyLayoutString);
}

/** `<i32, lower, upper>`. The bounds wrap around to the width. */
function parseRange(parser: Parser): Attribute {
  parser.expect('<');
  const at = parser.start;
  const type = parseKnownType(parser);
  if (type.kind !== 'integer') failTypeKind(parser, at, 'builtin.integer', type);
  const parseBound = (): bigint => {
    parser.expect(',');
    return BigInt.asIntN(type.width, parser.optionalBigInteger() ?? parser.failCustom('expected integer value'));
  };
  const [lower, upper] = [parseBound(), parseBound()];
  parser.expect('>');
  return dialectAttribute(
    'llvm.constant_range',
    { lower: integerAttribute(lower, type), upper: integerAttribute(upper, type) },
    `#llvm.constant_range<i${type.width}, ${lower}, ${upper}>`,
  );
}

function checkFeatures({ parameters }: DialectAttribute): string | undefined {
  for (const attribute of (parameters.features ?? []) as readonly Attribute[]) {
    const feature = stringOf(attribute);
    if (feature === undefined) continue;
    if (feature === '') return 'target features can not be null or empty';
    if (!/^[+-]/.test(feature)) return "target features must start with '+' or '-'";
    if (feature.includes(',')) return "target features can not contain ','";
  }
  return undefined;
}

function checkAliasScope({ parameters }: DialectAttribute): string | undefined {
  const { kind } = parameters.id as Attribute;
  // The misspelling is mlir-opt's.
  return kind === 'string' || kind === 'distinct'
    ? undefined
    : 'id of an alias scope must be a StringAttr or a DistrinctAttr';
}

function checkModuleFlag({ parameters }: DialectAttribute): string | undefined {
  const [key, value] = [parameters.key, parameters.value] as Attribute[];
  switch (stringOf(key)) {
    case 'CG Profile':
      if (elementsOf(value)?.every((entry) => mayBeNamed(entry, 'llvm.cgprofile_entry'))) return undefined;
      return "'CG Profile' key expects an array of '#llvm.cgprofile_entry'";
    case 'ProfileSummary':
      if (mayBeNamed(value, 'llvm.profile_summary')) return undefined;
      return "'ProfileSummary' key expects a '#llvm.profile_summary' attribute";
    default:
      if (value.kind === 'integer-attr' || value.kind === 'string') return undefined;
      return `only integer and string values are currently supported for unknown key '${printAttribute(key)}'`;
  }
}

function verifyLayoutIsString(verifier: Verifier, value: Attribute): void {
  if (value.kind === 'string') return;
  verifier.fail("expected 'llvm.data_layout' to be a string attributes", { code: 'invalid-attribute' });
}

function verifyLayoutString(verifier: Verifier, value: Attribute): void {
  verifyLayoutIsString(verifier, value);
  const parts = stringOf(value)?.split('-') ?? [];
  const unknown = parts.find((part) => part !== '' && !LAYOUT_SPECIFIERS.includes(part[0]));
  if (!unknown) return;
  verifier.fail(`invalid data layout descriptor: unknown specifier '${unknown[0]}'`, { code: 'invalid-attribute' });
}
