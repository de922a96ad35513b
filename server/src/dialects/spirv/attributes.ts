/**
 * The attributes that only C++ defines, and those that stand on other dialects' ops. They stay opaque. Vendors' builds
 * add capabilities, extensions and limits of their own, so those names are not checked.
 */
import { opaqueAttribute } from '../../ir/attributes';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import { parenthesised, parseEnumKeyword } from './rules';

export function registerAttributes(dialect: DialectBuilder): void {
  for (const [name, parseBody] of Object.entries({ vce: parseTriple, interface_var_abi: parseBinding })) {
    dialect.attribute(`spirv.${name}`, {
      parse(parser) {
        parser.expect('<');
        const body = parseBody(parser);
        parser.expect('>');
        return opaqueAttribute(`spirv.${name}`, `#spirv.${name}<${body}>`);
      },
    });
  }
  dialect.attribute('spirv.target_env', {
    parse(parser) {
      parser.expect('<');
      parser.attribute();
      parser.expect(',');
      // The device and its limits follow.
      return undefined;
    },
  });
  dialect.lacks('#spirv.vce', 'each capability and extension is a known one');

  const demands = {
    entry_point_abi: 'attribute must be an entry point ABI attribute',
    target_env: 'must be a spirv::TargetEnvAttr',
  };
  for (const [name, demand] of Object.entries(demands)) {
    dialect.discardableAttribute(`spirv.${name}`, (verifier, { kind }) => {
      if (kind === 'opaque-attr' || kind === 'dialect-attr') return;
      verifier.failPlain(`'spirv.${name}' ${demand}`, { code: 'invalid-attribute' });
    });
  }
  dialect.signatureAttribute('spirv.interface_var_abi', (verifier, { kind }) => {
    if (kind === 'opaque-attr') return;
    verifier.failPlain("'spirv.interface_var_abi' must be a spirv::InterfaceVarABIAttr", { code: 'invalid-attribute' });
  });
}

/** `v1.3, [capabilities], [extensions]` */
function parseTriple(parser: Parser): string {
  const version = parseEnumKeyword(parser, 'Version', (written) => `unknown version: ${written}`);
  const parseNames = (): string => {
    parser.expect(',');
    return parser.delimited('[', () => parser.keyword()).join(', ');
  };
  return `${version}, [${parseNames()}], [${parseNames()}]`;
}

/** `(set, binding)`, and perhaps a storage class. */
function parseBinding(parser: Parser): string {
  const slot = parenthesised(parser, () => {
    const set = parser.optionalInteger(32) ?? parser.fail('missing descriptor set');
    parser.expect(',');
    return `(${set}, ${parser.optionalInteger(32) ?? parser.fail('missing binding')})`;
  });
  if (!parser.accept(',')) return slot;
  return `${slot}, ${parseEnumKeyword(parser, 'StorageClass', (written) => `unknown storage class: ${written}`)}`;
}
