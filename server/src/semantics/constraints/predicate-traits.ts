/** Traits that relate an op's operands, results and attributes to each other. */
import { EMPTY } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { differ, elementCount, hasStaticShape, shapeOf, typesOf } from '../../ir/type-queries';
import { type Type, UNKNOWN } from '../../ir/types';
import { attributeType } from '../../ods/evaluate-attribute';
import { evaluateType } from '../../ods/evaluate-type';
import type { OpPredicate, OpSpec, ValueReference } from '../../ods/schema';
import { allHold, anyHolds, negate, type Verdict } from '../../ods/three-valued';
import { containedType, transformType } from '../../ods/type-rules';
import type { Verify } from '../verifier';
import { failTypes, mayBeShaped } from './type-traits';

type Judge = (op: Operation) => Verdict;
/** The list is valid until the reader's next call. */
type TypeReader = (op: Operation) => readonly Type[];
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
      return (op) => evaluateType(predicate.predicate, read(op)[0] ?? UNKNOWN);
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
    let verdict: Verdict = true;
    for (const read of readOthers) {
      const other = read(op);
      if (first.length === 0 || other.length === 0) return undefined;
      const agrees = aspect === 'type' ? listsAgree(first, other) : agreeIn(aspect, first[0], other[0]);
      if (agrees === false) return false;
      verdict &&= agrees;
    }
    return verdict;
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
    if (source.length > 1) return transform === 'same' ? listsAgree(source, target) : undefined;
    if (source[0] !== lastSource) {
      lastSource = source[0];
      expected = transformType(transform, lastSource);
    }
    return expected && listsAgree(expected, target);
  };
}

function compileReference(reference: ValueReference, spec: OpSpec): TypeReader {
  if (typeof reference !== 'string') {
    return 'operand' in reference ? readAt('operands', reference.operand) : readAt('results', reference.result);
  }
  for (const role of ['operands', 'results'] as const) {
    const index = spec[role].findIndex(({ name }) => name === reference);
    if (index < 0) continue;
    if (spec[role].slice(0, index + 1).every(({ arity }) => arity === 'one')) return readAt(role, index);
    return (op) => typesOf(role === 'operands' ? op.operandGroup(reference) : op.resultGroup(reference));
  }
  return (op) => {
    const type = attributeType(op.attribute(reference));
    return type ? [type] : EMPTY;
  };
}

/** Most references are to a fixed place, so this path allocates nothing. */
function readAt(role: 'operands' | 'results', index: number): TypeReader {
  const types: Type[] = [UNKNOWN];
  return (op) => {
    const values = role === 'operands' ? op.operands : op.results;
    if (index >= values.length) return EMPTY;
    types[0] = values[index].type;
    return types;
  };
}

function listsAgree(types: readonly Type[], others: readonly Type[]): Verdict {
  if (types.length !== others.length) return false;
  let verdict: Verdict = true;
  for (let index = 0; index < types.length; index++) {
    if (types[index] === others[index]) continue;
    if (differ(types[index], others[index])) return false;
    verdict = undefined;
  }
  return verdict;
}

function agreeIn(aspect: Exclude<Aspect, 'type'>, a: Type, b: Type): Verdict {
  if (a.kind === 'unknown' || b.kind === 'unknown') return undefined;
  if (a === b) return true;
  if (aspect === 'elementType') return listsAgree([elementOf(a)], [elementOf(b)]);
  const [first, second] = [measure(aspect, a), measure(aspect, b)];
  return first === undefined || second === undefined ? undefined : first === second;
}

function elementOf(type: Type): Type {
  if (type.kind === 'complex') return type;
  return containedType(type) ?? (mayBeShaped(type) ? UNKNOWN : type);
}

function measure(aspect: Aspect, type: Type): string | number | undefined {
  if (aspect === 'tensorShape' && type.kind !== 'tensor') return '';
  const shape = shapeOf(type);
  if (aspect === 'rank') return shape?.length;
  if (aspect === 'elementCount') return shape && hasStaticShape(type) ? elementCount(shape) : undefined;
  return shape?.join();
}
