/** Traits that relate an op's operands, results and attributes to each other. */
import { EMPTY } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { differ, elementCount, hasStaticShape, isOfDialect, shapeOf, typesOf } from '../../ir/type-queries';
import { type Type, UNKNOWN } from '../../ir/types';
import { attributeType } from '../../ods/evaluate-attribute';
import { evaluateType } from '../../ods/evaluate-type';
import type { OpPredicate, OpSpec, ValueReference } from '../../ods/schema';
import { containedType, transformType } from '../../ods/type-rules';
import { allHold, anyHolds, negate, type Verdict } from '../../ods/verdict';
import type { Verify } from '../verifier';
import { failTypes } from './type-traits';

type Judge = (op: Operation) => Verdict;
type Values = readonly { readonly type: Type }[];
type Aspect = Extract<OpPredicate, { kind: 'allMatch' }>['aspect'];

export function compilePredicateTraits(spec: OpSpec): Verify[] {
  return spec.predicateTraits.map(({ predicate, summary }) => {
    const judge = compilePredicate(predicate, spec);
    return (verifier) => {
      if (judge(verifier.op) === false) failTypes(verifier, `failed to verify that ${summary}`);
    };
  });
}

function compilePredicate(predicate: OpPredicate, spec: OpSpec): Judge {
  switch (predicate.kind) {
    case 'any':
      return () => true;
    case 'unknown':
      return () => undefined;
    case 'and':
    case 'or': {
      const parts = predicate.of.map((part) => compilePredicate(part, spec));
      const combine = predicate.kind === 'and' ? allHold : anyHolds;
      return (op) => combine(parts, (part) => part(op));
    }
    case 'not': {
      const judge = compilePredicate(predicate.predicate, spec);
      return (op) => negate(judge(op));
    }
    case 'present': {
      const read = compileReference(predicate.value, spec);
      return (op) => read(op).length > 0;
    }
    case 'typeIs': {
      const read = compileReference(predicate.value, spec);
      return (op) => evaluateType(predicate.predicate, read(op)[0]?.type ?? UNKNOWN);
    }
    case 'allMatch':
      return compileAllMatch(predicate.aspect, predicate.values, spec);
    case 'typesMatch':
      return compileTypesMatch(predicate, spec);
  }
}

function compileAllMatch(aspect: Aspect, references: readonly ValueReference[], spec: OpSpec): Judge {
  const [readFirst, ...readOthers] = references.map((reference) => compileReference(reference, spec));
  return (op) => {
    const first = readFirst(op);
    return allHold(readOthers, (read) => {
      const other = read(op);
      if (first.length === 0 || other.length === 0) return undefined;
      if (aspect !== 'type') return agreeIn(aspect, first[0].type, other[0].type);
      return listsAgree(typesOf(first), other);
    });
  };
}

function compileTypesMatch({ from, to, transform }: Extract<OpPredicate, { kind: 'typesMatch' }>, spec: OpSpec): Judge {
  const readSource = compileReference(from, spec);
  const readTarget = compileReference(to, spec);
  const isList = [...spec.operands, ...spec.results].some(({ name, arity }) => name === to && arity === 'variadic');
  let lastSource: Type | undefined;
  let expected: readonly Type[] | undefined;
  return (op) => {
    const source = readSource(op);
    const target = readTarget(op);
    if (source.length === 0 || (target.length === 0 && !isList)) return true;
    if (source.length > 1) return transform === 'same' ? listsAgree(typesOf(source), target) : undefined;
    if (source[0].type !== lastSource) {
      lastSource = source[0].type;
      expected = transformType(transform, lastSource);
    }
    return expected && listsAgree(expected, target);
  };
}

function compileReference(reference: ValueReference, spec: OpSpec): (op: Operation) => Values {
  if (typeof reference !== 'string') {
    if ('operand' in reference) return (op) => op.operands.slice(reference.operand, reference.operand + 1);
    return (op) => op.results.slice(reference.result, reference.result + 1);
  }
  if (spec.operands.some(({ name }) => name === reference)) return (op) => op.operandGroup(reference);
  if (spec.results.some(({ name }) => name === reference)) return (op) => op.resultGroup(reference);
  return (op) => {
    const type = attributeType(op.attribute(reference));
    return type ? [{ type }] : EMPTY;
  };
}

function listsAgree(types: readonly Type[], values: Values): Verdict {
  if (types.length !== values.length) return false;
  let verdict: Verdict = true;
  for (let index = 0; index < types.length; index++) {
    if (types[index] === values[index].type) continue;
    if (differ(types[index], values[index].type)) return false;
    verdict = undefined;
  }
  return verdict;
}

function agreeIn(aspect: Exclude<Aspect, 'type'>, a: Type, b: Type): Verdict {
  if (a.kind === 'unknown' || b.kind === 'unknown') return undefined;
  if (a === b) return true;
  if (aspect === 'elementType') return listsAgree([elementOf(a)], [{ type: elementOf(b) }]);
  const [first, second] = [measure(aspect, a), measure(aspect, b)];
  return first === undefined || second === undefined ? undefined : first === second;
}

function elementOf(type: Type): Type {
  if (type.kind === 'complex') return type;
  return containedType(type) ?? (isOfDialect(type) ? UNKNOWN : type);
}

function measure(aspect: Aspect, type: Type): string | number | undefined {
  if (aspect === 'tensorShape' && type.kind !== 'tensor') return '';
  const shape = shapeOf(type);
  if (aspect === 'rank') return shape?.length;
  if (aspect === 'elementCount') return shape && hasStaticShape(type) ? elementCount(shape) : undefined;
  return shape?.join();
}
