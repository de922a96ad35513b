/** The syntax that function-like ops share: `private @name(%a: i32 {...}) -> (f32 {...}) attributes {...} { ... }`. */
import { findAttribute } from '../../ir/attribute-queries';
import {
  arrayAttribute,
  dictionaryAttribute,
  type NamedAttribute,
  stringAttribute,
  typeAttribute,
} from '../../ir/attributes';
import { EMPTY, Span } from '../../ir/item';
import { typesOf } from '../../ir/type-queries';
import { functionType, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { parseTrailingLocation } from '../../syntax/builtin/locations';
import type { Argument, OpParser } from '../../syntax/op-parser';
import { functionTypeAttributeName } from './function-queries';

/** An argument or a result. */
export interface SignatureEntry {
  readonly type: Type;
  readonly attributes: readonly NamedAttribute[];
}

export interface Signature {
  /** The absolute offset of its `(`. */
  readonly start: number;
  readonly inputs: readonly SignatureEntry[];
  /** The inputs again where they have names, and otherwise empty. */
  readonly namedArguments: readonly Argument[];
  readonly isVariadic: boolean;
  readonly results: readonly SignatureEntry[];
}

const VISIBILITIES = ['public', 'private', 'nested'];

/** Reads a whole function whose type is a builtin function type. Pair it with `verifyWrittenBody`. */
export function parseFunction(parser: OpParser): void {
  parseOptionalVisibility(parser);
  parser.addAttribute('sym_name', stringAttribute(parser.symbolName()));
  const signature = parseSignature(parser);
  addSignature(parser, signature);
  parseFunctionAttributes(parser);
  parseOptionalBody(parser, signature);
}

export function parseOptionalVisibility(parser: OpParser): void {
  const visibility = parser.optionalKeyword(VISIBILITIES);
  if (visibility) parser.addAttribute('sym_visibility', stringAttribute(visibility));
}

/** Reads `(arguments) -> results`. Either every argument has a name or none has. */
export function parseSignature(parser: OpParser, allowVariadic = false): Signature {
  const { start } = parser;
  const namedArguments: Argument[] = [];
  const unnamed: SignatureEntry[] = [];
  let isVariadic = false;
  parser.delimited('(', () => {
    if (isVariadic) parser.failCustom('variadic arguments must be in the end of the argument list');
    if (allowVariadic && parser.accept('...')) isVariadic = true;
    else if (parser.is('%name')) {
      const argument = parser.argument(true, true);
      if (unnamed.length > 0) parser.failCustom('expected type instead of SSA identifier', { at: argument.start });
      namedArguments.push(argument);
    } else {
      if (namedArguments.length > 0) parser.failCustom('expected SSA identifier');
      unnamed.push(parseSignatureEntry(parser));
      parseTrailingLocation(parser);
    }
  });
  const results = parser.accept('->') ? parseFunctionResults(parser) : EMPTY;
  return { start, inputs: unnamed.length > 0 ? unnamed : namedArguments, namedArguments, isVariadic, results };
}

/** Reads `type {attributes}`. */
export function parseSignatureEntry(parser: OpParser): SignatureEntry {
  return { type: parser.type(), attributes: parser.is('{') ? parser.dictionary() : EMPTY };
}

/** Reads what follows `->`. Only results in parentheses may have attributes. */
export function parseFunctionResults(parser: OpParser): readonly SignatureEntry[] {
  if (!parser.accept('(')) return [{ type: parser.type(), attributes: EMPTY }];
  if (parser.accept(')')) return EMPTY;
  const results = parser.commaSeparated(() => parseSignatureEntry(parser));
  parser.expect(')');
  return results;
}

/** Adds the function's type, a builtin one where not given, and the attributes of its arguments and results. */
export function addSignature(
  parser: OpParser,
  { inputs, results }: Signature,
  type: Type = functionType(typesOf(inputs), typesOf(results)),
): void {
  parser.addAttribute(functionTypeAttributeName(parser.draft.op), typeAttribute(type));
  addEntryAttributes(parser, 'arg_attrs', inputs);
  addEntryAttributes(parser, 'res_attrs', results);
}

/** Adds an array with a dictionary for each entry, unless all of them would be empty. */
export function addEntryAttributes(parser: OpParser, name: string, entries: readonly SignatureEntry[]): void {
  if (entries.every(({ attributes }) => attributes.length === 0)) return;
  parser.addAttribute(name, arrayAttribute(entries.map(({ attributes }) => dictionaryAttribute(attributes))));
}

/** Reads the body, or adds the empty region of a declaration. */
export function parseOptionalBody(parser: OpParser, signature: Signature): void {
  if (!parser.is('{')) {
    parser.draft.regions.push(parser.absentRegion());
    return;
  }
  parser.region(signature.namedArguments).alwaysHasBlock = signature.inputs.length > 0;
}

/** Rejects `{}` as a body. MLIR's parser does that, but ours must not look inside a region. */
export function verifyWrittenBody(verifier: Verifier): void {
  const { op } = verifier;
  const [body] = op.regions;
  if (op.form !== 'custom' || body.length === 0 || !body.isClosed || body.blockCount > 0) return;
  verifier.failPlain(`custom op '${op.name}' expected non-empty function body`, {
    at: new Span(op, body.offset, 1),
    code: 'syntax-error',
    hint: 'A body needs a terminator, and a declaration has no braces.',
  });
}

function parseFunctionAttributes(parser: OpParser): void {
  const at = parser.start;
  if (!parser.acceptKeyword('attributes')) return;
  const written = parser.dictionary();
  for (const name of ['sym_visibility', 'sym_name', functionTypeAttributeName(parser.draft.op)]) {
    if (!findAttribute(written, name)) continue;
    parser.failCustom(
      `'${name}' is an inferred attribute and should not be specified in the explicit attribute dictionary`,
      { at },
    );
  }
  for (const { name, value } of written) parser.addAttribute(name, value);
}
