/** `llvm.func`, which lowered kernels are written as. */
import { stringAttribute } from '../../ir/attributes';
import { printType } from '../../ir/print';
import { opaqueType, type Type } from '../../ir/types';
import { loadDialect } from '../../ods/load';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { addSignature, parseOptionalBody, parseSignature, type Signature } from '../common/function-syntax';
import { registerTypes } from './types';

export function registerLlvm(dialect: DialectBuilder): void {
  registerTypes(dialect.releases(19));
  dialect.op('llvm.func', { parse: parseFunc });
}

/** The enums whose keywords may precede the name, in order. No verifier reads them, so they are not kept. */
const PREFIXES = ['llvm.Linkage', 'llvm.Visibility', 'llvm.UnnamedAddr', 'llvm.CConv'];

function parseFunc(parser: OpParser): void {
  const table = loadDialect('llvm', parser.language.release);
  for (const name of PREFIXES) parser.optionalKeyword(table?.enum(name)?.cases.map(({ keyword }) => keyword) ?? []);
  parser.addAttribute('sym_name', stringAttribute(parser.symbolName()));
  const signature = parseSignature(parser, true);
  addSignature(parser, signature, functionTypeOf(signature));
  if (parser.acceptKeyword('vscale_range')) {
    parser.expect('(');
    parser.integer();
    parser.expect(',');
    parser.integer();
    parser.expect(')');
  }
  if (parser.acceptKeyword('comdat')) {
    parser.expect('(');
    parser.addAttribute('comdat', parser.attribute());
    parser.expect(')');
  }
  parser.optionalAttributesWithKeyword();
  parseOptionalBody(parser, signature);
}

function functionTypeOf({ inputs, isVariadic, results }: Signature): Type {
  const parameters = [...inputs.map(({ type }) => printType(type)), ...(isVariadic ? ['...'] : [])];
  const result = results.length > 0 ? printType(results[0].type) : 'void';
  return opaqueType('llvm.func', `!llvm.func<${result} (${parameters.join(', ')})>`);
}
