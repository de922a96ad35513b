/** The keywords and clauses that functions, globals and calls share. */
import { symbolPathOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import type { EnumSpec } from '../../ods/schema';
import type { Verifier } from '../../semantics/verifier';
import { keywordsOf } from '../../syntax/format/enum-keywords';
import { enumAttribute, enumNamed } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import { parseAttributeOfKind } from '../common/kinds';

const keywordLists = new WeakMap<EnumSpec, readonly string[]>();

/** Reads a case of the enum, if one follows. */
export function optionalCase(parser: OpParser, enumName: string): string | undefined {
  const spec = enumNamed(parser.language, enumName);
  if (!spec) return undefined;
  // A default case that is never written has an empty keyword.
  if (!keywordLists.has(spec)) keywordLists.set(spec, keywordsOf(spec).filter(Boolean));
  return parser.optionalKeyword(keywordLists.get(spec));
}

export const parseLinkage = (parser: OpParser): Attribute =>
  enumAttribute(parser.language, 'llvm.linkage', optionalCase(parser, 'llvm.Linkage') ?? 'external');

export const linkageOf = (op: Operation): string | undefined =>
  op.attribute('linkage') ? op.enumKeyword('linkage') : 'external';

/** Reads `comdat(@table::@selector)`, if it follows. */
export function parseOptionalComdat(parser: OpParser): void {
  if (!parser.acceptKeyword('comdat')) return;
  parser.expect('(');
  parser.addAttribute('comdat', parseAttributeOfKind(parser, 'symbol-ref'));
  parser.expect(')');
}

export function verifyComdat(verifier: Verifier): void {
  const path = symbolPathOf(verifier.op.attribute('comdat'));
  if (!path || verifier.lookUpSymbol(path)?.name === 'llvm.comdat_selector') return;
  verifier.failPlain('expected comdat symbol', {
    code: 'undefined-symbol',
    hint: "Name an 'llvm.comdat_selector', as in @table::@selector.",
  });
}
