/**
 * Syntax that is C++ in a user's dialect, but that projects take from MLIR or copy from one another. Only its name and
 * the kinds of its arguments say that it is the same, so it is tried and never reports an error.
 */
import { stringAttribute } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import type { OpSpec } from '../../ods/schema';
import type { Directive } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import { HAND_WRITTEN } from '../all';
import { parseFunction } from '../common/function-syntax';
import { collectHooks } from '../hooks';
import { LLVM_MAIN } from '../llvm-main/release';

interface SharedDirective {
  /** Matches the arguments as `directiveCalls` spells them. */
  readonly takes: RegExp;
  /** The built-in dialect that has it, or the directive itself. */
  readonly from: string | Directive;
}

const SHARED: ReadonlyMap<string, SharedDirective> = new Map<string, SharedDirective>([
  [
    'DynamicIndexList',
    { takes: /^variadic,\[[^\]]*denseI64Array[^\]]*\](,"[^"]*(Paren|Square|\{\})")*$/, from: 'memref' },
  ],
  ['AsyncDependencies', { takes: /^type\(optional\),variadic$/, from: 'gpu' }],
  ['SwitchCases', { takes: /^\[[^\]]*denseI64Array[^\]]*\],region$/, from: 'scf' }],
  ['DimensionList', { takes: /^\[[^\]]*denseI64Array[^\]]*\]$/, from: 'shard' }],
  ['SymbolVisibility', { takes: /^\[[^\]]*"string"[^\]]*\]$/, from: parseVisibility }],
  ['SameOperandsAndResultType', { takes: /^type\(one\)(,type\(one\))+$/, from: parseSameType }],
]);

export function sharedDirective(name: string, signatures: readonly string[]): Directive | undefined {
  const shared = SHARED.get(name);
  if (!shared || !signatures.every((call) => shared.takes.test(call.slice(call.indexOf('(') + 1, -1))))
    return undefined;
  const { from } = shared;
  return typeof from === 'string' ? collectHooks(HAND_WRITTEN.get(from), LLVM_MAIN - 1).directives.get(name) : from;
}

/** For an op with a C++ parser and just the parts of `func.func`, which is all that `parseFunctionOp` fills in. */
export function sharedParser(spec: OpSpec): ((parser: OpParser) => void) | undefined {
  const required = spec.attributes.flatMap(({ name, optional }) => (optional ? [] : name));
  const isFunction =
    required.sort().join() === 'function_type,sym_name' &&
    spec.regions.length === 1 &&
    spec.operands.length + spec.results.length + spec.successors.length === 0;
  return spec.customParser && isFunction ? parsePlainFunction : undefined;
}

function parsePlainFunction(parser: OpParser): void {
  parseFunction(parser);
  // The project's parser may go on with clauses of its own.
  if (!parser.startsLine && !parser.is('end') && !parser.is('}') && !parser.isKeyword('loc')) notUnderstood();
}

function parseVisibility(...[parser, visibility]: Parameters<Directive>): void {
  const keyword = parser.optionalKeyword(['public', 'private', 'nested']);
  if (keyword) visibility.attribute = stringAttribute(keyword);
}

/** One type for all, or a function type that gives each its own. */
function parseSameType(...[parser, ...slots]: Parameters<Directive>): void {
  const type = parser.type();
  const types = type.kind === 'function' ? [...type.inputs, ...type.results] : slots.map(() => type);
  if (types.length !== slots.length || (type.kind === 'function' && type.results.length !== 1)) notUnderstood();
  for (const [index, slot] of slots.entries()) slot.types = [types[index]];
}
