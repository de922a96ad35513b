/** MLIR's native traits about operand and result types. */
import type { Operation } from '../../ir/operation';
import { printType, quoteType } from '../../ir/print';
import {
  attributesDiffer,
  differ,
  elementTypeOrSelf,
  isInteger,
  isOpaque,
  isShaped,
  isSignless,
  shapeOf,
  shapesAreCompatible,
  typesOf,
} from '../../ir/type-queries';
import { functionType, type Type } from '../../ir/types';
import { implementsInterface } from '../../ods/interfaces';
import type { OpSpec } from '../../ods/schema';
import type { Verifier, Verify } from '../verifier';
import { verifyAtLeastOne } from './counts';

export function compileTypeTrait(trait: string): Verify | undefined {
  const agreement = AGREEMENTS.get(trait);
  if (agreement) return compileAgreement(agreement);
  const demand = DEMANDS.get(trait);
  return demand && compileDemand(demand);
}

/**
 * Where ODS derives an op's result type from its operands, the written one must be that very type, although the trait
 * lets compatible shapes pass.
 */
export function compileTypeInference({ traits, operands, results }: OpSpec): Verify | undefined {
  if (!traits.includes('SameOperandsAndResultType') || traits.includes('InferTypeOpInterface')) return undefined;
  if (operands[0]?.arity !== 'one' || results.some(({ arity }) => arity !== 'one')) return undefined;
  return (verifier) => {
    const { op } = verifier;
    const inferred = op.operands[0].type;
    for (const { type } of op.results) {
      if (!differ(type, inferred)) continue;
      verifier.fail(
        `inferred type(s) ${op.results.map(() => quoteType(inferred)).join(', ')} are incompatible with ` +
          `return type(s) of operation ${typesOf(op.results).map(quoteType).join(', ')}`,
        { code: 'type-constraint' },
      );
    }
  };
}

/** Fails for types that do not go together, and shows them all. */
export function failTypes(verifier: Verifier, message: string): never {
  const { operands, results } = verifier.op;
  const hint = `Its type is ${printType(functionType(typesOf(operands), typesOf(results)))}.`;
  verifier.fail(message, { code: 'type-constraint', hint });
}

/** Whether it may be another dialect's container, whose shape and elements we cannot see. */
export const mayBeShaped = (type: Type): boolean => implementsInterface(type, 'ShapedType') === undefined;

/** A trait that holds trivially where all of an op's types are the same. */
interface Agreement {
  readonly needs?: 'operand' | 'operand and result';
  /** Gives the message for types that disagree. */
  readonly objection: (operands: Type[], results: Type[]) => string | false | undefined;
}

const AGREEMENTS: ReadonlyMap<string, Agreement> = new Map<string, Agreement>([
  [
    'SameTypeOperands',
    { objection: (operands) => anyPair(operands, differ) && 'requires all operands to have the same type' },
  ],
  [
    'SameOperandsShape',
    { needs: 'operand', objection: (operands) => shapesClash(operands) && 'requires the same shape for all operands' },
  ],
  [
    'SameOperandsAndResultShape',
    {
      needs: 'operand and result',
      objection: (operands, results) =>
        shapesClash([...operands, ...results]) && 'requires the same shape for all operands and results',
    },
  ],
  [
    'SameOperandsElementType',
    {
      needs: 'operand',
      objection: (operands) => anyPair(operands, elementsDiffer) && 'requires the same element type for all operands',
    },
  ],
  [
    'SameOperandsAndResultElementType',
    {
      needs: 'operand and result',
      objection: (operands, results) =>
        anyPair([...results, ...operands], elementsDiffer) &&
        'requires the same element type for all operands and results',
    },
  ],
  ['SameOperandsAndResultType', { needs: 'operand and result', objection: objectToTypes }],
  ['SameOperandsAndResultRank', { needs: 'operand', objection: objectToRanks }],
  ['Elementwise', { objection: objectToElementwise }],
]);

/** A trait that asks the same of each operand or each result, or of its elements. */
type Demand = readonly [of: 'operands' | 'results', holds: (scalar: Type) => boolean, message: string];

const isFloat = (type: Type): boolean => type.kind === 'float';
const isSignlessOrIndex = (type: Type): boolean => isSignless(type) || type.kind === 'index';

const DEMANDS: ReadonlyMap<string, Demand> = new Map<string, Demand>([
  ['OperandsAreFloatLike', ['operands', isFloat, 'requires a float type']],
  ['OperandsAreSignlessIntegerLike', ['operands', isSignlessOrIndex, 'requires an integer or index type']],
  ['ResultsAreBoolLike', ['results', (type) => isInteger(type, 1), 'requires a bool result type']],
  ['ResultsAreFloatLike', ['results', isFloat, 'requires a floating point type']],
  ['ResultsAreSignlessIntegerLike', ['results', isSignlessOrIndex, 'requires an integer or index type']],
]);

function compileAgreement({ needs, objection }: Agreement): Verify {
  return (verifier) => {
    const { op } = verifier;
    if (needs) verifyAtLeastOne(verifier, 'operand', op.operands.length);
    if (needs === 'operand and result') verifyAtLeastOne(verifier, 'result', op.results.length);
    if (hasOneType(op)) return;
    const message = objection(typesOf(op.operands), typesOf(op.results));
    if (message) failTypes(verifier, message);
  };
}

function compileDemand([of, holds, message]: Demand): Verify {
  return (verifier) => {
    for (const { type } of verifier.op[of]) {
      const scalar = isMappable(type) ? elementTypeOrSelf(type) : type;
      if (!isOpaque(scalar) && !holds(scalar)) failTypes(verifier, message);
    }
  };
}

function hasOneType({ operands, results }: Operation): boolean {
  if (operands.length === 0 || results.length === 0) return false;
  const { type } = results[0];
  for (const operand of operands) if (operand.type !== type) return false;
  for (const result of results) if (result.type !== type) return false;
  return true;
}

function objectToTypes(operands: Type[], [first, ...results]: Type[]): string | undefined {
  const encoding = first.kind === 'tensor' ? first.encoding : undefined;
  for (const type of [...results, ...operands]) {
    if (elementsDiffer(first, type) || shapesDiffer(first, type)) {
      return 'requires the same type for all operands and results';
    }
    if (encoding && type.kind === 'tensor' && attributesDiffer(encoding, type.encoding)) {
      return 'requires the same encoding for all operands and results';
    }
  }
  return undefined;
}

function objectToRanks(operands: Type[], results: Type[]): string | false {
  const ranksOf = (types: Type[]): Set<number> => new Set(types.flatMap((type) => shapeOf(type)?.length ?? []));
  if (ranksOf(operands).size > 1) return "operands don't have matching ranks";
  return ranksOf([...operands, ...results]).size > 1 && 'result type has different rank than operands';
}

function objectToElementwise(operands: Type[], results: Type[]): string | false {
  if (!operands.some(isMappable) && !results.some(isMappable)) return false;
  if ([...operands, ...results].some(({ kind }) => kind === 'unknown')) return false;
  if (!operands.some(isMappable)) return 'if a result is non-scalar, then at least one operand must be non-scalar';
  if (!results.some(isMappable))
    return 'if an operand is non-scalar, then there must be at least one non-scalar result';
  if (!results.every(isMappable)) return 'if an operand is non-scalar, then all results must be non-scalar';
  const containers = [...operands.filter(isMappable), ...results];
  const basesDiffer = (a: Type, b: Type): boolean => a.kind !== b.kind || !shapeOf(a) !== !shapeOf(b);
  return (
    (anyPair(containers, basesDiffer) || shapesClash(containers)) &&
    'all non-scalar operands/results must have the same shape and base type'
  );
}

const isMappable = (type: Type): boolean => type.kind === 'vector' || type.kind === 'tensor';

const isScalable = (type: Type): boolean => type.kind === 'vector' && type.scalable.includes(true);

const elementsDiffer = (a: Type, b: Type): boolean =>
  !mayBeShaped(a) && !mayBeShaped(b) && differ(elementTypeOrSelf(a), elementTypeOrSelf(b));

const shapesDiffer = (a: Type, b: Type): boolean =>
  !mayBeShaped(a) && !mayBeShaped(b) && (isShaped(a) !== isShaped(b) || !shapesAreCompatible(shapeOf(a), shapeOf(b)));

const shapesClash = (types: readonly Type[]): boolean =>
  anyPair(types, (a, b) => shapesDiffer(a, b) || (isShaped(a) && isShaped(b) && isScalable(a) !== isScalable(b)));

/** Compatibility is not transitive, so each distinct type meets each other. */
function anyPair(types: readonly Type[], clash: (a: Type, b: Type) => boolean): boolean {
  for (let index = 1; index < types.length; index++) {
    if (types[index] === types[index - 1]) continue;
    for (let other = 0; other < index; other++) if (clash(types[other], types[index])) return true;
  }
  return false;
}
