/** Judges a type against a table's predicate. */
import { stridesAndOffset } from '../ir/strides';
import { elementCount, hasStaticShape, isOfDialect, isOpaque, shapeOf } from '../ir/type-queries';
import type { Type } from '../ir/types';
import { implementsInterface } from './interfaces';
import { isInLlvmClass, llvmMembers } from './llvm-types';
import type { TypeKind, TypePredicate } from './schema';
import { allHold, anyHolds, isInRange, negate, type Verdict } from './three-valued';
import { containedType } from './type-rules';

export function evaluateType(predicate: TypePredicate, type: Type): Verdict {
  if (type.kind === 'unknown') return predicate.kind === 'any' || undefined;
  switch (predicate.kind) {
    case 'any':
      return true;
    case 'unknown':
      return undefined;
    case 'and':
      return allHold(predicate.of, (part) => evaluateType(part, type));
    case 'or':
      return anyHolds(predicate.of, (part) => evaluateType(part, type));
    case 'not':
      return negate(evaluateType(predicate.predicate, type));
    case 'integer':
      return (
        type.kind === 'integer' &&
        (predicate.width ?? type.width) === type.width &&
        (predicate.signedness ?? type.signedness) === type.signedness
      );
    case 'float':
      if (predicate.name === undefined) return implementsInterface(type, 'FloatType');
      return type.kind === 'float' && type.name === predicate.name;
    case 'builtinType':
      return kindOf(type) === predicate.name;
    case 'dialectType':
      return isOfDialect(type) && isNamed(type.name, predicate.name);
    case 'ofDialect':
      return isOfDialect(type) && type.name.split('.')[0] === predicate.name;
    case 'interface':
      return implementsInterface(type, predicate.name);
    case 'llvm':
      return isInLlvmClass(type, predicate.class);
    default:
      return isOpaque(type) ? undefined : evaluateContents(predicate, type);
  }
}

/** Compares the names of dialect types or attributes. One kept whole as `dialect<"...">` does not show its mnemonic. */
export function isNamed(name: string, expected: string): Verdict {
  return name === expected || (!name.includes('.') && expected.startsWith(name) ? undefined : false);
}

/** The predicates that look inside a type. */
function evaluateContents(predicate: TypePredicate, type: Type): Verdict {
  // A dialect's container has a shape or a layout only in C++.
  const otherwise = isOfDialect(type) ? undefined : false;
  const shape = shapeOf(type);
  switch (predicate.kind) {
    case 'element': {
      const element = containedType(type);
      return element ? evaluateType(predicate.predicate, element) : otherwise;
    }
    case 'rank':
      return shape ? isInRange(shape.length, predicate) : otherwise;
    case 'elementCount':
      return shape ? hasStaticShape(type) && isInRange(elementCount(shape), predicate) : otherwise;
    case 'shape':
      return shape ? String(shape) === String(predicate.dimensions) : otherwise;
    case 'staticShape':
      return shape ? hasStaticShape(type) : otherwise;
    case 'scalable':
      return type.kind === 'vector' ? type.scalable.includes(true) : otherwise;
    case 'scalableAt':
      if (type.kind !== 'vector') return otherwise;
      if (predicate.which === 'all') return !type.scalable.includes(false);
      return predicate.which === 'last' ? type.scalable.at(-1) === true : type.scalable.slice(0, -1).includes(true);
    case 'size': {
      const { index, sizes } = predicate;
      if (!shape) return undefined;
      return index === undefined ? shape.some((size) => sizes.includes(size)) : sizes.includes(shape.at(index) ?? NaN);
    }
    case 'encoding':
      if (type.kind !== 'tensor') return otherwise;
      if (!type.encoding) return false;
      return ('name' in type.encoding && type.encoding.name === predicate.name) || undefined;
    case 'strided':
      if (type.kind !== 'memref' || !shape) return false;
      return type.layout?.exact === false ? undefined : stridesAndOffset(type) !== undefined;
    case 'addressSpace':
      return type.kind === 'dialect-type' && Number(type.parameters.addressSpace ?? 0) === predicate.value;
    case 'member': {
      const member = llvmMembers(type)?.[predicate.index];
      return member ? evaluateType(predicate.predicate, member) : otherwise;
    }
    default:
      return undefined;
  }
}

function kindOf(type: Type): TypeKind | Type['kind'] {
  if (type.kind === 'memref' && !type.shape) return 'unrankedMemref';
  return type.kind === 'tensor' && !type.shape ? 'unrankedTensor' : type.kind;
}
