/** Translates predicate traits, which relate an op's operands and results to each other. */

import type { OpPredicate, TypeTransform, ValueReference } from '../schema';
import { conditionOf, normalize, splitTopLevel, stripParentheses } from './cpp';
import { type Rule, translateCondition } from './logic';
import type { TableGenRecord } from './records';
import type { Scope } from './translation-scope';
import { translateTypeChain } from './type-predicates';

export function translatePredicateTrait(trait: TableGenRecord, scope: Scope): OpPredicate {
  const condition = normalize(conditionOf(trait.record('predicate')));
  const field = (name: string): string => trait.text(name) ?? '';
  if (trait.is('TypesMatchWith')) {
    const comparesEquality = /\bequal(?:_to<>\(\))?\(/.test(condition);
    const transform = comparesEquality ? translateTransformer(trait) : 'unknown';
    if (transform === 'unknown') scope.reportUnknown(condition);
    return { kind: 'typesMatch', from: field('lhs'), to: field('rhs'), transform };
  }
  if (trait.is('ShapedTypeMatchesElementCountAndTypes')) {
    return { kind: 'typesMatch', from: field('shaped'), to: field('elements'), transform: 'elements' };
  }
  const aspect = ASPECTS.find(({ className }) => className && trait.is(className))?.aspect;
  const values = trait.strings('values');
  if (aspect && values.length > 0) return { kind: 'allMatch', aspect, values };
  return translateCondition(condition, RULES, scope);
}

type Aspect = Extract<OpPredicate, { kind: 'allMatch' }>['aspect'];

/** For each aspect, the trait that compares it and the code that reads it, with `@` for the value. */
const ASPECTS: readonly { aspect: Aspect; className?: string; code: RegExp }[] = [
  { aspect: 'type', className: 'AllTypesMatch', code: /^@\.getType\(\)$/ },
  {
    aspect: 'elementType',
    className: 'AllElementTypesMatch',
    code: /^@(?:\.getType\(\))?\.getElementType(?:OrSelf)?\(\)$/,
  },
  { aspect: 'shape', className: 'AllShapesMatch', code: /^@\.getType\(\)\.getShape\(\)$/ },
  { aspect: 'rank', className: 'AllRanksMatch', code: /^@\.getType\(\)\.getRank\(\)$/ },
  { aspect: 'elementCount', className: 'AllElementCountsMatch', code: /^@\.getType\(\)\.getNumElements\(\)$/ },
  {
    aspect: 'tensorShape',
    code: /^@\.getType\(\)\.isa<TensorType>\(\)\?@\.getType\(\)\.getShape\(\):ArrayRef<int64_t>\{\}$/,
  },
];

const TRANSFORMERS: readonly (readonly [RegExp, TypeTransform])[] = [
  [/^\$_self$/, 'same'],
  [/^\$_self\.get(?:Element|VectorElement|Value)Type\(\)$/, 'elementType'],
  [/^getI1SameShape\(\$_self\)$/, 'i1SameShape'],
  [/^\$_self\.clone(?:With\(\{\},|\()IntegerType::get\([^,]+,1\)\)$/, 'i1SameShape'],
  [/^VectorType\(VectorType::Builder\(\$_self\)\.dropDim\(0\)\)$/, 'row'],
  [/^VectorType::get\(\$_self\.getShape\(\)\.drop_front\(\),\$_self\.getElementType\(\),[^,]*\{true\}\)$/, 'row'],
  [/Builder\(\$_self\)\.dropDim\(0\)\.setElementType\(IntegerType::get\([^,]+,1\)\)\)$/, 'i1Row'],
  [/getDimSize\(0\);return VectorType::get\(\{size,size\},\w+\.getElementType\(\),\{true,true\}\)/, 'square'],
  [/^memref::getTensorTypeFromMemRefType\(\$_self\)$/, 'tensorOfMemRef'],
  [/^getUnaryOpResultType\(\$_self\)$/, 'i1SameShape'],
  [/^\$_self\.get(?:Pointee|Image)Type\(\)$/, 'elementType'],
  [/^\$_self\.getInputs\(\)$/, 'functionInputs'],
  [/^\$_self\.getResults\(\)$/, 'functionResults'],
  [
    /^SmallVector<Type(?:,\d+)?>\(\$_self\.get(?:NumElements\(\)|DimSize\(0\)),\$_self\.getElementType\(\)\)$/,
    'elements',
  ],
  [/^getValAndBoolStructType\(\$_self\)$/, 'structWithI1'],
  [/VectorType::Builder.*getDimSize\(lastDim\)\*2\)/, 'doubleLastDimension'],
  [/VectorType::Builder.*getDimSize\(lastDim\)\/2;/, 'halveLastDimension'],
];

const VALUE = /^(?:\$_op\.get(Operand|Result)\((\d+)\)|\$(?!_)(\w+))/;

const RULES: readonly Rule<OpPredicate>[] = [
  [
    /^\$_op\.getNum(Operand|Result)s\(\)>(\d+)$/,
    ([group, index]) => ({ kind: 'present', value: position(group, index) }),
  ],
  [/^(.*==.*)$/, ([comparison]) => translateComparison(comparison)],
  [
    /^(\$.*?)\.getType\(\)(\..*)$/,
    ([code, chain], scope) => {
      const subject = leadingValue(code);
      if (subject?.code !== code) return undefined;
      return { kind: 'typeIs', value: subject.value, predicate: translateTypeChain(chain, scope) };
    },
  ],
];

function translateTransformer(trait: TableGenRecord): TypeTransform {
  const transformer = normalize(trait.string('transformer') ?? '');
  return TRANSFORMERS.find(([pattern]) => pattern.test(transformer))?.[1] ?? 'unknown';
}

function translateComparison(comparison: string): OpPredicate | undefined {
  const sides = splitTopLevel(comparison, '==').map((side) => aspectOfValue(stripParentheses(side)));
  const [left, right] = sides;
  if (sides.length !== 2 || left === undefined || left.aspect !== right?.aspect) return undefined;
  // ODS compares each pair twice, once in each order. Sorting the pair makes the two tests equal, so that one can be
  // dropped.
  return { kind: 'allMatch', aspect: left.aspect, values: [left.value, right.value].sort() };
}

function aspectOfValue(code: string): { aspect: Aspect; value: ValueReference } | undefined {
  const subject = leadingValue(code);
  const match = subject && ASPECTS.find((candidate) => candidate.code.test(code.replaceAll(subject.code, '@')));
  return match && { aspect: match.aspect, value: subject.value };
}

function leadingValue(code: string): { code: string; value: ValueReference } | undefined {
  const match = VALUE.exec(code);
  return match ? { code: match[0], value: match[3] ?? position(match[1], match[2]) } : undefined;
}

function position(group: string, index: string): ValueReference {
  return group === 'Operand' ? { operand: Number(index) } : { result: Number(index) };
}
