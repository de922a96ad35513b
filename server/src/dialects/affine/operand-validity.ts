/**
 * Which values may be the dimensions and symbols of an affine map. A symbol is fixed throughout the nearest affine
 * scope, such as a function; a dimension may also follow the induction variables of affine loops.
 */
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { shapeOf } from '../../ir/type-queries';
import { DYNAMIC } from '../../ir/types';
import type { Use, Value } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';

/** Earlier releases draw the line between dimensions and symbols elsewhere. */
export const FIRST_VALIDITY_RELEASE = 21;

/** We give up beyond this many definitions, so that a long or circular chain costs an edit little. */
const MOST_STEPS = 256;

const KEEPS_DIMENSIONS = new Set(['affine.apply', 'affine.delinearize_index', 'affine.linearize_index']);
const SIZE_OPERANDS = new Map([
  ['memref.alloc', 'dynamicSizes'],
  ['memref.view', 'sizes'],
  ['memref.subview', 'sizes'],
]);

/** The first `dimensions` of `inputs` must be valid dimensions, and the others valid symbols. */
export function verifyInputs(verifier: Verifier, inputs: readonly Use[], dimensions: number): void {
  for (const [index, use] of inputs.entries()) {
    if (index < dimensions) {
      if (isValidDimension(verifier, use)) continue;
      verifier.fail('operand cannot be used as a dimension id', {
        hint: `${use.name} is neither a symbol nor an affine function of affine induction variables.`,
      });
    }
    if (isValidSymbol(verifier, use)) continue;
    verifier.fail('operand cannot be used as a symbol', {
      hint: `${use.name} may vary inside the affine scope; a symbol is defined at its top level or computed from symbols.`,
    });
  }
}

export const isValidDimension = (verifier: Verifier, use: Use): boolean => new Search(verifier).isDimension(use);

export const isValidSymbol = (verifier: Verifier, use: Use): boolean => new Search(verifier).isSymbol(use);

class Search {
  private steps = 0;

  constructor(private readonly verifier: Verifier) {}

  isDimension(use: Use): boolean {
    const value = this.follow(use);
    if (value.type.kind !== 'index') return false;
    if (isInductionVariable(value) || this.isSymbol(use)) return true;
    const op = this.definingOp(use);
    return op !== undefined && KEEPS_DIMENSIONS.has(op.name) && op.operands.every((input) => this.isDimension(input));
  }

  isSymbol(use: Use): boolean {
    const value = this.follow(use);
    if (value.type.kind !== 'index') return false;
    if (!this.isNestedInScope(value)) return true;
    const op = this.definingOp(use);
    if (!op) return false;
    if (hasTrait(op, 'ConstantLike')) return true;
    if (hasTrait(op, 'ShapedDimOpInterface')) return this.isFixedSize(op);
    if (!hasTrait(op, 'ConditionallySpeculatable') || !op.operands.every((input) => this.isSymbol(input))) return false;
    // Only C++ knows whether a division, or an op with regions, is pure.
    return hasTrait(op, 'AlwaysSpeculatableImplTrait') || notUnderstood();
  }

  /** Whether a value is defined in one of the regions between the verified op and its scope's own. */
  private isNestedInScope({ region: home }: Value): boolean {
    let isNested = false;
    for (let region = this.verifier.op.region; !isScope(region); region = region?.owner.region) {
      isNested ||= region === home;
    }
    return isNested;
  }

  /** Whether the size that a `dim` op reads is fixed throughout the scope. */
  private isFixedSize({ operands: [shaped, index] }: Operation): boolean {
    if (isScope(this.follow(shaped).region)) return true;
    const constant = this.definingOp(index);
    if (!constant || !hasTrait(constant, 'ConstantLike')) return false;
    const dimension = integerOf(constant.attribute('value')) ?? notUnderstood();
    let op = this.definingOp(shaped);
    while (op?.name === 'memref.cast') {
      const source = op.operand('source');
      op = shapeOf(source.type) && this.definingOp(source);
    }
    const sizes = op && SIZE_OPERANDS.get(op.name);
    if (!op || !sizes) return false;
    const shape = shapeOf(op.results[0].type) ?? notUnderstood();
    if (shape[dimension] !== DYNAMIC) return dimension < shape.length;
    return this.isSymbol(op.operandGroup(sizes)[shape.slice(0, dimension).filter((size) => size === DYNAMIC).length]);
  }

  private definingOp(use: Use | undefined): Operation | undefined {
    const { argumentOf, owner } = this.follow(use);
    if (argumentOf) return undefined;
    const op = this.verifier.read(owner as Operation);
    return op.definition ? op : notUnderstood();
  }

  /** A use is absent where the op that should have it is itself invalid. */
  private follow(use: Use | undefined): Value {
    if (!use || ++this.steps > MOST_STEPS) notUnderstood();
    const value = this.verifier.value(use);
    return value.type.kind === 'unknown' ? notUnderstood() : value;
  }
}

const hasTrait = (op: Operation | undefined, name: string): boolean =>
  (op?.definition ?? notUnderstood()).hasTrait(name);

const isScope = (region: Region | undefined): boolean => hasTrait(region?.owner, 'AffineScope');

function isInductionVariable({ argumentOf, index }: Value): boolean {
  const loop = argumentOf?.owner.name;
  return loop === 'affine.parallel' || (loop === 'affine.for' && index === 0);
}
