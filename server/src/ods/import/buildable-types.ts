/** Turns the C++ that builds a fixed type into that type's MLIR text. */

import { normalize, splitTopLevel } from './cpp';
import { floatKeyword } from './known-classes';
import { applyRules, type Rule } from './logic';
import type { TableGenRecord } from './records';
import type { Scope } from './translation-scope';

/** The one type that a type constraint allows, if ODS says how to build it. */
export function buildableType(constraint: TableGenRecord | undefined, scope: Scope): string | undefined {
  const builder = (constraint?.record('baseType') ?? constraint)?.text('builderCall');
  if (builder === undefined) return undefined;
  const call = normalize(builder).replace(/;$/, '');
  const type = applyRules(call.replace(/\$_builder\.getContext\(\),?/g, ''), RULES, scope);
  if (type === undefined) scope.reportUnknown(call);
  return type;
}

const RULES: readonly Rule<string>[] = [
  [/^\$_builder\.get(Index|None)Type\(\)$/, ([name]) => name.toLowerCase()],
  [/^\$_builder\.getI(\d+)Type\(\)$/, ([width]) => `i${width}`],
  [/^(?:\$_builder\.getIntegerType|IntegerType::get)\((\d+)\)$/, ([width]) => `i${width}`],
  [
    /^\$_builder\.getIntegerType\((\d+),(?:\/\*\w+=\*\/)?(true|false)\)$/,
    ([width, signed]) => `${signed === 'true' ? 's' : 'u'}i${width}`,
  ],
  [/^\$_builder\.get(\w+)Type\(\)$/, ([name]) => floatKeyword(name)],
  [
    /^VectorType::get\(\{([\d,]+)\},(.*)\)$/,
    ([shape, element], scope) => wrap(`vector<${shape.replaceAll(',', 'x')}x`, [element], '>', scope),
  ],
  [
    /^LLVM::LLVMStructType::getLiteral\(\{(.*)\}\)$/,
    ([members], scope) => wrap('!llvm.struct<(', splitTopLevel(members, ','), ')>', scope),
  ],
  [
    /^(?:\$_builder\.getType<LLVM::LLVMPointerType>|LLVM::LLVMPointerType::get)\((\d+)\)$/,
    ([addressSpace]) => (addressSpace === '0' ? '!llvm.ptr' : `!llvm.ptr<${addressSpace}>`),
  ],
  [/^\$_builder\.getType<([\w:]+)>\(\)$/, ([className], scope) => typeWithoutParameters(className, scope)],
  [/^([\w:]+)::get\(\)$/, ([className], scope) => typeWithoutParameters(className, scope)],
];

function wrap(prefix: string, builders: readonly string[], suffix: string, scope: Scope): string | undefined {
  const types = builders.map((builder) => applyRules(builder, RULES, scope));
  return types.includes(undefined) ? undefined : prefix + types.join(', ') + suffix;
}

function typeWithoutParameters(className: string, scope: Scope): string | undefined {
  const type = scope.classes.type(className, scope.namespace);
  if (type?.kind === 'dialectType') return `!${type.name}`;
  return type?.kind === 'float' || type?.kind === 'builtinType' ? type.name : undefined;
}
