/** The syntax of `llvm.call`, `llvm.invoke` and `llvm.call_intrinsic`. */
import { arrayAttribute, denseArrayAttribute, stringAttribute } from '../../ir/attributes';
import { typesOf } from '../../ir/type-queries';
import { I32, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import { addEntryAttributes, parseFunctionResults, parseSignatureEntry } from '../common/function-syntax';
import { parseAttributeOfKind } from '../common/kinds';
import { optionalCase } from './keywords';
import { isVoid } from './type-queries';

interface TypedOperands {
  readonly operands: readonly Use[];
  readonly types: readonly Type[];
}

interface Bundle extends TypedOperands {
  readonly tag: string;
}

/** Of an indirect call, the pointer to the function is the first operand. */
interface Call {
  readonly isDirect: boolean;
  readonly operands: readonly Use[];
}

const NO_OPERANDS: TypedOperands = { operands: [], types: [] };

export function parseCall(parser: OpParser): void {
  optionalCase(parser, 'llvm.CConv');
  optionalCase(parser, 'llvm.TailCallKind');
  const call = parseCallee(parser);
  parseOptionalVariadicType(parser);
  parseRest(parser, call, []);
}

export function parseInvoke(parser: OpParser): void {
  optionalCase(parser, 'llvm.CConv');
  const call = parseCallee(parser);
  const destinations = ['to', 'unwind'].map((keyword) => {
    parser.expectKeyword(keyword);
    parser.draft.successors.push(parser.successor());
    return parser.is('(') ? parseTypedOperands(parser) : NO_OPERANDS;
  });
  parseOptionalVariadicType(parser);
  parseRest(parser, call, destinations);
}

export function parseIntrinsicCall(parser: OpParser): void {
  parser.addAttribute('intrin', parseAttributeOfKind(parser, 'string'));
  parser.expect('(');
  const operands = parser.operandList();
  parser.expect(')');
  parseRest(parser, { isDirect: true, operands }, []);
}

/** `custom<OpBundles>`. */
export function parseBundlesDirective(parser: OpParser, operands: Slot, types: Slot, tags: Slot): boolean {
  if (!parser.is('[')) return false;
  const bundles = parseBundles(parser);
  operands.operands = bundles.flatMap((bundle) => bundle.operands);
  operands.groupSizes = bundles.map((bundle) => bundle.operands.length);
  types.types = bundles.flatMap((bundle) => bundle.types);
  if (bundles.length > 0) tags.attribute = arrayAttribute(bundles.map(({ tag }) => stringAttribute(tag)));
  return true;
}

function parseCallee(parser: OpParser): Call {
  const pointer = parser.optionalOperand();
  if (pointer) return { isDirect: false, operands: [pointer, ...parser.operandList('(')] };
  parser.addAttribute('callee', parseAttributeOfKind(parser, 'symbol-ref'));
  return { isDirect: true, operands: parser.operandList('(') };
}

function parseOptionalVariadicType(parser: OpParser): void {
  if (!parser.acceptKeyword('vararg')) return;
  parser.expect('(');
  parser.addAttribute('var_callee_type', parseAttributeOfKind(parser, 'type-attr'));
  parser.expect(')');
}

/** Reads `[bundles] {attributes} : types`, and adds all the operands. */
function parseRest(parser: OpParser, call: Call, destinations: readonly TypedOperands[]): void {
  const at = parser.start;
  const bundles = parser.is('[') ? parseBundles(parser) : [];
  if (bundles.length > 0) {
    parser.addAttribute('op_bundle_tags', arrayAttribute(bundles.map(({ tag }) => stringAttribute(tag))));
  }
  parser.optionalAttributes();
  parser.addOperands(call.operands, parseCallType(parser, call.isDirect), parser.nameStart);
  for (const { operands, types } of destinations) parser.addOperands(operands, types, parser.nameStart);
  for (const { operands, types } of bundles) {
    if (operands.length !== types.length) {
      // MLIR names bundle #0 whichever is wrong.
      const subject = 'operand bundle operands for operand bundle #0';
      parser.failCustom(`expected ${operands.length} types for ${subject}, but actually got ${types.length}`, { at });
    }
    parser.addOperands(operands, types, at);
  }
  const sizes = [call, ...destinations].map(({ operands }) => operands.length);
  if (!parser.draft.op.definition?.declares('op_bundle_sizes')) {
    if (destinations.length > 0) parser.setOperandSegments(sizes);
    return;
  }
  const bundleSizes = bundles.map(({ operands }) => operands.length);
  parser.addAttribute('op_bundle_sizes', denseArrayAttribute(I32, bundleSizes));
  parser.setOperandSegments([...sizes, bundleSizes.reduce((sum, size) => sum + size, 0)]);
}

/** Adds the result, and gives the types of the callee's operands. */
function parseCallType(parser: OpParser, isDirect: boolean): Type[] {
  const at = parser.start;
  parser.expect(':');
  const pointer = isDirect ? [] : [parser.type()];
  if (!isDirect && !parser.accept(',')) {
    parser.failCustom('expected indirect call to have 2 trailing types', {
      at,
      hint: "Write the pointer's type first: ': !llvm.ptr, (arguments) -> result'.",
    });
  }
  const inputs = parser.delimited('(', () => parseSignatureEntry(parser));
  if (!parser.accept('->')) {
    const message = isDirect ? 'expected direct call to have 1 trailing types' : 'expected trailing function type';
    parser.failCustom(message, { at, hint: "Write '-> ()' for no result." });
  }
  const results = parseFunctionResults(parser);
  if (results.length > 1) parser.failCustom('expected function with 0 or 1 result', { at });
  if (results.some(({ type }) => isVoid(type))) {
    parser.failCustom('expected a non-void result type', { at, hint: "Write '-> ()' for no result." });
  }
  parser.addResults(typesOf(results));
  addEntryAttributes(parser, 'arg_attrs', inputs);
  addEntryAttributes(parser, 'res_attrs', results);
  return [...pointer, ...typesOf(inputs)];
}

function parseBundles(parser: OpParser): Bundle[] {
  return parser.delimited('[', () => ({ tag: parser.string(), ...parseTypedOperands(parser) }));
}

/** `()` or `(%a, %b : i32, f32)`. */
function parseTypedOperands(parser: OpParser): TypedOperands {
  parser.expect('(');
  if (parser.accept(')')) return NO_OPERANDS;
  const operands = parser.operandList();
  parser.expect(':');
  const types = parser.typeList();
  parser.expect(')');
  return { operands, types };
}
