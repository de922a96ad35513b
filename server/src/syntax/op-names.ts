/** What the name of an op in custom form means. */
import { dialectOf } from '../ir/dialect-name';
import { isBuiltinTypeName } from '../ir/types';
import { nearest } from '../text/nearest';
import type { ItemParser } from './item-parser';
import type { Language, OpSyntax } from './language';

/** `defaultDialect` is undefined inside an op that we do not know. */
export function resolveOpName(
  language: Language,
  written: string,
  defaultDialect: string | undefined,
): OpSyntax | undefined {
  if (written.includes('.')) {
    return language.conventions.hasBareBuiltinNames && written.startsWith('builtin.')
      ? undefined
      : language.op(written);
  }
  let syntax = defaultDialect === '' ? undefined : language.op(`${defaultDialect ?? 'builtin'}.${written}`);
  for (const dialect of language.conventions.fallbackDialects) syntax ??= language.op(`${dialect}.${written}`);
  return syntax;
}

/** The op that a name in quotes stands for. */
export function resolveGenericName(language: Language, written: string): OpSyntax | undefined {
  return language.op(
    language.conventions.hasBareBuiltinNames && !written.includes('.') ? `builtin.${written}` : written,
  );
}

/** Fails for a name that no table has, unless it may be an op of a dialect that we do not cover. */
export function failUnknownOp(parser: ItemParser, written: string): void {
  const { language } = parser;
  const { defaultDialect } = parser.enclosing;
  const dot = written.indexOf('.');
  const isBare = dot < 0 || dot === written.length - 1;
  const dialectName = isBare ? defaultDialect : written.slice(0, dot);
  const dialect = dialectName === undefined ? undefined : language.dialect(dialectName);
  const name = isBare ? `${dialectName}.${written}` : written;
  const mayBeAnyOp = dialectName === undefined || (dialect?.isOpen === true && !nearest(name, dialect.opNames, 1));
  // A type's name is no op even then: the `:` before it is missing.
  if (mayBeAnyOp && isBuiltinTypeName(written) && parser.start === parser.item?.offset)
    parser.fail(`custom op '${written}' is unknown`, {
      code: 'unknown-op',
      hint: "Is a ':' missing before this type?",
    });
  if (mayBeAnyOp) return;
  if (!dialect && dialectName !== '' && !language.isOfOtherRelease(dialectName)) return;

  const message = describeUnknown(language, written, name);
  const meant = (isBare ? qualify(parser, written) : undefined) ?? nearest(name, dialect?.opNames ?? []);
  parser.fail(message, {
    code: 'unknown-op',
    meant,
    hint: meant && `did you mean '${meant}'?`,
    unknownName: isBare ? undefined : { kind: 'op', name },
  });
}

/** `name` is `written` with the default dialect, which may be empty. */
function describeUnknown(language: Language, written: string, name: string): string {
  const { unknownOpNames } = language.conventions;
  const dialectName = dialectOf(name);
  if (unknownOpNames === 'written') return `custom op '${written}' is unknown`;
  if (unknownOpNames === 'qualified') return `custom op '${dialectName ? name : written}' is unknown`;
  const tried = name === written ? '' : ` (tried '${name}' as well)`;
  if (language.dialect(dialectName) || unknownOpNames === 'both') return `custom op '${written}' is unknown${tried}`;
  return `Dialect \`${dialectName}' not found for custom op '${written}' ${tried}`;
}

/** The op that a bare name most likely stands for: one of the enclosing op's dialect, or of func. */
function qualify({ language, enclosing }: ItemParser, bare: string): string | undefined {
  return [enclosing.owner.definition?.dialect, 'func', 'builtin']
    .map((dialect) => `${dialect}.${bare}`)
    .find((name) => language.op(name));
}
