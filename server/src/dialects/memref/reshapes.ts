/** Ops that give the same elements another shape. */

import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { stridesAndOffset } from '../../ir/strides';
import { differ } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { sizeList } from '../common/index-list';
import {
  groupSize,
  type Reassociation,
  reassociationOf,
  verifyOutputShape,
  verifyReshapeElements,
  verifyShapeOperand,
} from '../common/reshapes';
import { multiplySizes, type Ranked, type Shape } from '../common/shaped';
import { canonicalForm, stridesContradict, viewType } from './layouts';
import { registerRankChangingReshapes } from './rank-changing-reshapes';
import { hasIdentityLayout, memRefOf, rankedMemRefOf } from './type-queries';

interface Rules {
  readonly verifyResult: typeof verifyResultType;
  readonly changesRank: boolean;
}

export function registerReshapes(dialect: DialectBuilder): void {
  dialect.op('memref.reshape', { verify: verifyReshape });
  dialect.op('memref.expand_shape', { inferredTypes: inferExpansion });
  dialect.op('memref.collapse_shape', { inferredTypes: inferCollapse });
  registerRankChangingReshapes(dialect.releases(0, 14));
  const register = (first: number, rules: Rules): void => {
    dialect.releases(first).op('memref.expand_shape', { verify: (verifier) => verifyExpandShape(verifier, rules) });
    dialect.releases(first).op('memref.collapse_shape', { verify: (verifier) => verifyCollapseShape(verifier, rules) });
  };
  register(15, { verifyResult: verifyResultStrides, changesRank: false });
  register(16, { verifyResult: verifyResultType, changesRank: true });
  register(18, { verifyResult: verifyResultType, changesRank: false });
}

function inferExpansion(op: Operation): MemRefType[] | undefined {
  const shape = op.attribute('static_output_shape')
    ? sizeList(op, 'static_output_shape')
    : rankedMemRefOf(op.results[0]).shape;
  const [source, groups] = [rankedMemRefOf(op.operands[0]), reassociationOf(op)];
  const type = groups.length === source.shape.length && covers(groups, shape) && expandedType(source, shape, groups);
  return type ? [type] : undefined;
}

function inferCollapse(op: Operation): MemRefType[] | undefined {
  const [source, groups] = [rankedMemRefOf(op.operands[0]), reassociationOf(op)];
  if (!covers(groups, source.shape)) return undefined;
  const type = collapsedType(
    source,
    groups.map((group) => groupSize(group, source.shape)),
    groups,
  );
  return type && [type];
}

const covers = (groups: Reassociation, shape: Shape): boolean =>
  groups.length === 0 ? shape.every((size) => size === 1) : String(groups) === String([...shape.keys()]);

function verifyReshape(verifier: Verifier): void {
  const { operands, results } = verifier.op;
  verifyReshapeElements(verifier);
  if (!hasIdentityLayout(memRefOf(operands[0]))) verifier.fail('source memref type should have identity affine map');
  if (!hasIdentityLayout(memRefOf(results[0]))) verifier.fail('result memref type should have identity affine map');
  verifyShapeOperand(verifier);
}

function verifyExpandShape(verifier: Verifier, rules: Rules): void {
  const [source, result] = [rankedMemRefOf(verifier.op.operands[0]), rankedMemRefOf(verifier.op.results[0])];
  const [from, to] = [source.shape.length, result.shape.length];
  if (rules.changesRank && from >= to)
    verifier.fail(`expected rank expansion, but found source rank ${from} >= result rank ${to}`);
  if (from > to) {
    verifier.fail(`has source rank ${from} and result rank ${to}. This is not an expansion (${from} > ${to}).`);
  }
  const groups = verifyGroups(verifier, source.shape, result.shape);
  const isAmbiguous = (group: readonly number[]): boolean =>
    group.filter((dimension) => result.shape[dimension] === DYNAMIC).length > 1;
  if (!verifier.op.definition?.declares('output_shape') && groups.some(isAmbiguous)) {
    verifier.fail('at most one dimension in a reassociation group may be dynamic');
  }
  const expanded = expandedType(source, result.shape, groups) ?? verifier.fail('invalid source layout map');
  rules.verifyResult(verifier, 'expanded', expanded);
  verifyOutputShape(verifier, 'bounds').forEach((size, position) => {
    const expected = result.shape[position];
    if (expected === DYNAMIC || expected === size) return;
    verifier.fail(`invalid output shape provided at pos ${position}`, {
      hint: `The result type has ${expected} there.`,
    });
  });
}

function verifyCollapseShape(verifier: Verifier, rules: Rules): void {
  const [source, result] = [rankedMemRefOf(verifier.op.operands[0]), rankedMemRefOf(verifier.op.results[0])];
  const [from, to] = [source.shape.length, result.shape.length];
  if (rules.changesRank && from <= to)
    verifier.fail(`expected rank reduction, but found source rank ${from} <= result rank ${to}`);
  if (from < to) {
    verifier.fail(`has source rank ${from} and result rank ${to}. This is not a collapse (${from} < ${to}).`);
  }
  const groups = verifyGroups(verifier, result.shape, source.shape);
  const collapsed =
    collapsedType(source, result.shape, groups) ??
    verifier.fail('invalid source layout map or collapsing non-contiguous dims');
  rules.verifyResult(verifier, 'collapsed', collapsed);
}

function verifyGroups(verifier: Verifier, collapsed: Shape, expanded: Shape): Reassociation {
  const groups = reassociationOf(verifier.op);
  if (groups.length !== collapsed.length) {
    verifier.fail(`invalid number of reassociation groups: found ${groups.length}, expected ${collapsed.length}`);
  }
  let covered = 0;
  groups.forEach((group, index) => {
    for (const dimension of group) {
      if (dimension !== covered++) verifier.fail('reassociation indices must be contiguous');
      if (dimension >= expanded.length) verifier.fail(`reassociation index ${dimension} is out of bounds`);
    }
    const size = groupSize(group, expanded);
    if (size === collapsed[index]) return;
    verifier.fail(
      size === DYNAMIC || collapsed[index] === DYNAMIC
        ? `collapsed dim (${index}) must be dynamic if and only if reassociation group is dynamic`
        : `collapsed dim size (${collapsed[index]}) must equal reassociation group size (${size})`,
    );
  });
  if (groups.length === 0) {
    if (expanded.some((size) => size !== 1))
      verifier.fail('rank 0 memrefs can only be extended/collapsed with/from ones');
  } else if (covered !== expanded.length) {
    verifier.fail(`expanded rank (${expanded.length}) inconsistent with number of reassociation indices (${covered})`);
  }
  return groups;
}

function verifyResultType(verifier: Verifier, adjective: string, expected: Ranked<MemRefType>): void {
  const { type } = verifier.op.results[0];
  if (!differ(type, expected)) return;
  verifier.fail(`expected ${adjective} type to be ${quoteType(expected)} but found ${quoteType(type)}`);
}

/** An affine map has many spellings, so only constants that contradict each other count. */
function verifyResultStrides(verifier: Verifier, adjective: string, expected: Ranked<MemRefType>): void {
  const result = rankedMemRefOf(verifier.op.results[0]);
  if (!differ(result.element, expected.element) && !stridesContradict(result, expected)) return;
  verifier.fail(
    `expected ${adjective} type to be ${quoteType(canonicalForm(expected))} but found ${quoteType(result)}`,
  );
}

function expandedType(source: Ranked<MemRefType>, shape: Shape, groups: Reassociation): Ranked<MemRefType> | undefined {
  if (hasIdentityLayout(source)) return viewType(source, shape);
  const layout = stridesAndOffset(source);
  if (!layout) return undefined;
  const strides = shape.map(() => 1);
  groups.forEach((group, index) => {
    let stride = layout.strides[index];
    for (const dimension of group.toReversed()) {
      strides[dimension] = stride;
      stride = multiplySizes(stride, shape[dimension]);
    }
  });
  return viewType(source, shape, { strides, offset: layout.offset });
}

/** Undefined where the source is not strided, or a group is certainly not contiguous. */
function collapsedType(
  source: Ranked<MemRefType>,
  collapsed: Shape,
  groups: Reassociation,
): Ranked<MemRefType> | undefined {
  if (hasIdentityLayout(source)) return viewType(source, collapsed);
  const { shape } = source;
  const layout = stridesAndOffset(source);
  if (!layout) return undefined;
  const strides: number[] = [];
  for (const group of groups) {
    // The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
    const innermost = group.findLast((dimension) => shape[dimension] !== 1) ?? group[0] ?? notUnderstood();
    let stride = shape[innermost] === DYNAMIC && innermost !== group[0] ? DYNAMIC : layout.strides[innermost];
    strides.push(stride);
    for (const dimension of group.slice(0, -1).toReversed()) {
      stride = multiplySizes(stride, shape[dimension + 1]);
      const actual = layout.strides[dimension];
      if (shape[dimension] !== 1 && stride !== DYNAMIC && actual !== DYNAMIC && stride !== actual) return undefined;
    }
  }
  return viewType(source, collapsed, { strides, offset: layout.offset });
}
