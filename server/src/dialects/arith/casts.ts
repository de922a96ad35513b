/** Conversions between number types, of scalars or element by element. */
import { quoteType } from '../../ir/print';
import {
  attributesDiffer,
  bitWidth,
  elementTypeOrSelf,
  isOpaque,
  isShaped,
  shapeOf,
  shapesAreCompatible,
} from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { DialectBuilder } from '../builder';
import { type CastRule, castVerifier } from '../common/casts';

/** Each cast's rule for its element types, whose kinds the table has already checked. */
const ELEMENT_RULES: Readonly<Record<string, CastRule>> = {
  extsi: widens('arith.trunci'),
  extui: widens('arith.trunci'),
  extf: widens('arith.truncf'),
  scaling_extf: widens('arith.scaling_truncf'),
  trunci: narrows('arith.extsi or arith.extui'),
  truncf: narrows('arith.extf'),
  scaling_truncf: narrows('arith.scaling_extf'),
  sitofp: anyElements,
  uitofp: anyElements,
  fptosi: anyElements,
  fptoui: anyElements,
  index_cast: toOrFromIndex,
  index_castui: toOrFromIndex,
  bitcast: keepsWidth,
};

export function registerCasts(dialect: DialectBuilder): void {
  registerCastsWith(dialect.releases(14, 16), shapeFault);
  registerCastsWith(dialect.releases(17), (from, to) => encodingFault(from, to) ?? shapeFault(from, to));
}

function registerCastsWith(dialect: DialectBuilder, containerRule: CastRule): void {
  for (const [name, elementRule] of Object.entries(ELEMENT_RULES)) {
    const rule: CastRule = (from, to) => {
      const source = elementTypeOrSelf(from);
      const target = elementTypeOrSelf(to);
      return isOpaque(source) || isOpaque(target)
        ? undefined
        : (containerRule(from, to) ?? elementRule(source, target));
    };
    dialect.op(`arith.${name}`, { verify: castVerifier(rule) });
  }
}

function shapeFault(from: Type, to: Type): string | undefined {
  const fits = isShaped(from) === isShaped(to) && shapesAreCompatible(shapeOf(from), shapeOf(to));
  return fits ? undefined : 'A cast keeps the shape of its operand.';
}

function encodingFault(from: Type, to: Type): string | undefined {
  if (from.kind !== 'tensor' || to.kind !== 'tensor' || !from.shape || !to.shape) return undefined;
  return attributesDiffer(from.encoding, to.encoding) ? 'A cast keeps the encoding of a tensor.' : undefined;
}

function widens(opposite: string): CastRule {
  return (from, to) => {
    const growth = widthOf(to) - widthOf(from);
    if (growth > 0) return undefined;
    return `The result must be wider, but ${widths(from, to)}.${growth < 0 ? ` Use ${opposite} to narrow.` : ''}`;
  };
}

function narrows(opposite: string): CastRule {
  return (from, to) => {
    const growth = widthOf(to) - widthOf(from);
    if (growth < 0) return undefined;
    return `The result must be narrower, but ${widths(from, to)}.${growth > 0 ? ` Use ${opposite} to widen.` : ''}`;
  };
}

function anyElements(): undefined {
  return undefined;
}

function toOrFromIndex(from: Type, to: Type): string | undefined {
  if ((from.kind === 'index') !== (to.kind === 'index')) return undefined;
  return from.kind === 'index'
    ? "One of the two types must be an integer; 'index' needs no cast to itself."
    : "One of the two types must be 'index'. Between integers, use arith.extsi, arith.extui or arith.trunci.";
}

function keepsWidth(from: Type, to: Type): string | undefined {
  if (from.kind === 'index' || to.kind === 'index') return "'index' has no fixed width. Use arith.index_cast.";
  return widthOf(from) === widthOf(to) ? undefined : `A bitcast keeps the width, but ${widths(from, to)}.`;
}

const widthOf = (type: Type): number => bitWidth(type) ?? 0;

const widths = (from: Type, to: Type): string =>
  `${quoteType(from)} has ${widthOf(from)} bits and ${quoteType(to)} has ${widthOf(to)}`;
