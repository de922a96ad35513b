/** The ops that name a part of a variable: `a%b(i, 1:n)(2:3)`, and the parent of an extended type. */
import { booleanOf, integersOf, stringOf } from '../../ir/attribute-queries';
import { denseArrayAttribute, FALSE, TRUE } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, shapesAreCompatible } from '../../ir/type-queries';
import { I1, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import { nearest } from '../../text/nearest';
import type { DialectBuilder } from '../builder';
import { unknownElements, views } from '../common/buffer-meanings';
import * as fir from '../fir/type-queries';
import { type Entity, entityOf } from './types';
import { verifyLengthCount } from './variables';

export function registerDesignators(dialect: DialectBuilder): void {
  dialect.directive('DesignatorIndices', parseIndices);
  dialect.directive('DesignatorComplexPart', (parser, part) => {
    const keyword = parser.optionalKeyword(['real', 'imag']);
    if (keyword) part.attribute = keyword === 'imag' ? TRUE : FALSE;
  });
  const partView = views(unknownElements, () => ({ isPartial: true }));
  dialect.op('hlfir.designate', { verify: verifyDesignate, ...partView });
  dialect.op('hlfir.parent_comp', { verify: verifyParentComponent, ...partView });
}

/** `(%i, %lower:%upper:%step)`, if there. */
function parseIndices(parser: OpParser, indices: Slot, triplets: Slot): void {
  const parseSubscript = (): number => {
    indices.operands.push(parser.operand());
    if (!parser.accept(':')) return 0;
    indices.operands.push(parser.operand());
    parser.expect(':');
    indices.operands.push(parser.operand());
    return 1;
  };
  const flags = parser.accept('(') ? parser.commaSeparated(parseSubscript) : [];
  if (flags.length > 0) parser.expect(')');
  triplets.attribute = denseArrayAttribute(I1, flags);
}

/** What the component and the subscripts select. */
interface Part extends Pick<Entity, 'element' | 'rank'> {
  /** It may be a pointer or allocatable as a whole. */
  readonly mayBeBox: boolean;
}

const hasExtents = (shape: Use, rank: number): boolean =>
  !fir.isFir(shape.type, 'fir.shift') && fir.rankOf(fir.understood(shape.type)) === rank;

function verifyDesignate(verifier: Verifier): void {
  const { op } = verifier;
  const part = selectedPart(verifier);
  const element = narrowedElement(verifier, part.element);
  const { type } = op.results[0];
  const result = entityOf(type);
  if (result.rank !== part.rank)
    verifier.fail(`result type rank is not consistent with operands, expected rank ${part.rank}`);
  if (differ(result.element, element) && ![result.element, element].every(fir.isCharacter))
    verifier.fail(`result element type is not consistent with operands, expected ${quoteType(element)}`);
  if (fir.isBoxAddress(type)) {
    if (part.mayBeBox && !op.optionalOperand('substring') && !op.attribute('complex_part')) return;
    verifier.fail(
      'result type must only be a box address type if it designates a component that is a fir.box or fir.class and if there are no indices, substrings, and complex part',
    );
  }
  const shape = op.optionalOperand('shape');
  if (result.rank > 0 !== (shape !== undefined))
    verifier.fail('shape must be provided if and only if the result is an array that is not a box address');
  if (shape && !hasExtents(shape, result.rank))
    verifier.fail('shape must be a fir.shape or fir.shapeshift with the rank of the result');
  verifyLengthCount(verifier, element);
}

function selectedPart(verifier: Verifier): Part {
  const { op } = verifier;
  const base = entityOf(op.operands[0].type);
  const subscripts = integersOf(op.attribute('is_triplet')) ?? notUnderstood();
  const isIndexed = subscripts.length > 0;
  const triplets = subscripts.filter(Boolean).length;
  const name = stringOf(op.attribute('component'));
  if (name === undefined) {
    if (isIndexed && subscripts.length !== base.rank) verifier.fail('indices number must match memref rank');
    return { element: base.element, rank: isIndexed ? triplets : base.rank, mayBeBox: !isIndexed };
  }
  const field = fieldType(verifier, base.element, name);
  const component = entityOf(field);
  if (component.shape && base.shape && (!isIndexed || triplets > 0))
    verifier.fail('indices must be provided and must not contain triplets when both memref and component are arrays');
  if (isIndexed) verifyComponentIndices(verifier, component, subscripts.length);
  const rank = base.shape ? base.rank : isIndexed ? triplets : component.rank;
  return { element: component.element, rank, mayBeBox: !isIndexed && fir.isBox(field) };
}

function fieldType(verifier: Verifier, record: Type, name: string): Type {
  if (!fir.isRecord(record)) verifier.fail('component must be provided only when the memref is a derived type');
  const { fields } = fir.recordBody(record);
  const names = fields.map((field) => field.name);
  if (names.includes(name)) return fields[names.indexOf(name)].type;
  const meant = nearest(name, names);
  verifier.fail(`component "${name}" is not a component of memref element type ${quoteType(record)}`, {
    hint: meant && `Did you mean "${meant}"?`,
  });
}

function verifyComponentIndices(verifier: Verifier, component: Entity, count: number): void {
  if (!component.shape)
    verifier.fail('indices must not be provided if component appears and is not an array component');
  const shape = verifier.op.optionalOperand('component_shape');
  if (!shape) verifier.fail('component_shape must be provided when indexing a component');
  if (!hasExtents(shape, component.rank))
    verifier.fail('component_shape must be a fir.shape or fir.shapeshift with the rank of the component');
  if (count > component.rank) verifier.fail('indices number must match array component rank');
}

/** The element after a substring or a complex part. */
function narrowedElement(verifier: Verifier, element: Type): Type {
  const { length } = verifier.op.operandGroup('substring');
  if (length > 0 && !fir.isCharacter(element))
    verifier.fail('memref or component must have character type if substring indices are provided');
  if (length > 0 && length !== 2) verifier.fail('substring must contain 2 indices when provided');
  if (booleanOf(verifier.op.attribute('complex_part')) === undefined) return element;
  if (element.kind === 'complex') return element.element;
  verifier.fail('memref or component must have complex type if complex_part is provided');
}

function verifyParentComponent(verifier: Verifier): void {
  const { op } = verifier;
  const { type } = op.results[0];
  const [base, result] = [entityOf(op.operands[0].type), entityOf(type)];
  const shape = op.optionalOperand('shape')?.type;
  if (base.rank !== (shape && fir.isFir(fir.understood(shape), 'fir.shape') ? fir.rankOf(shape) : 0))
    verifier.fail('must be provided a shape if and only if the base is an array');
  if (base.rank !== result.rank) verifier.fail('result type rank must match input type rank');
  if (!shapesAreCompatible(base.shape, result.shape))
    verifier.fail('result type extents are inconsistent with memref type');
  if (![base.element, result.element].every(fir.isRecord))
    verifier.fail('result type and input type must be derived types');
  if (fir.isFir(type, 'fir.class')) verifier.fail('result type must not be polymorphic');
  if (!fir.isBox(type) && (result.rank > 0 || fir.lengthParameterCount(result.element) > 0))
    verifier.fail('result type must be a fir.box if the result is an array or has length parameters');
}
