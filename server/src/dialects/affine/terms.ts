/** What the maps and sets of affine ops come to: results, bounds and conditions. */
import type { Arm, Loop } from '../../interfaces/control';
import { affineTerm, apply, joinTerms, mapTerms, type Term } from '../../interfaces/term';
import { elementsOf, integerOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Use } from '../../ir/value';
import type { DialectBuilder } from '../builder';
import { countedLoop, mixedTerms } from '../common/counted-loops';

type Terms = readonly (Term | undefined)[];

export function registerTerms(dialect: DialectBuilder): void {
  dialect.op('affine.apply', { integer: (op, result) => take(op, 'map', [...op.operands])[result] });
  dialect.op('affine.min', { integer: (op) => joinTerms('mins', take(op, 'map', [...op.operands])) });
  dialect.op('affine.max', { integer: (op) => joinTerms('maxs', take(op, 'map', [...op.operands])) });
  dialect.op('affine.delinearize_index', { integer: delinearized });
  dialect.op('affine.linearize_index', { integer: linearized });
  dialect.op('affine.for', { loop: forLoop });
  dialect.op('affine.parallel', { loop: parallelLoop });
  dialect.op('affine.if', { regionBranch: arms });
  dialect.op(['affine.load', 'affine.vector_load'], {
    varies: 'with-operands',
    inputs: (op) => [op.operands[0], ...take(op, 'map', op.operands.slice(1))],
  });
}

/** The results of a map, whose inputs it takes off the front of `operands`. */
function take(op: Operation, attribute: string, operands: Use[]): Terms {
  const map = op.attribute(attribute);
  return map?.kind === 'affine-map' ? mapTerms(map, operands.splice(0, map.dimensions + map.symbols)) : [];
}

function forLoop(op: Operation): Loop | undefined {
  const operands = [...op.operands];
  const [lower, upper] = ['lower', 'upper'].map((side) =>
    take(op, op.attribute(`${side}BoundMap`) ? `${side}BoundMap` : `${side}_bound`, operands),
  );
  const step = BigInt(integerOf(op.attribute('step')) ?? 1);
  return countedLoop(op, [[joinTerms('maxs', lower)], [joinTerms('mins', upper)], [step]], operands);
}

function parallelLoop(op: Operation): Loop | undefined {
  const operands = [...op.operands];
  const bounds = (['lower', 'upper'] as const).map((side) => {
    const terms = [...take(op, `${side}BoundsMap`, operands)];
    const groups = integersOf(op.attribute(`${side}BoundsGroups`)) ?? [];
    return groups.map((size) => joinTerms(side === 'lower' ? 'maxs' : 'mins', terms.splice(0, size)));
  });
  const steps = (elementsOf(op.attribute('steps')) ?? []).map((step) =>
    step.kind === 'integer-attr' ? step.value : undefined,
  );
  return countedLoop(op, [...bounds, steps]);
}

function arms(op: Operation): Arm[] | undefined {
  const set = op.attribute('condition');
  if (set?.kind !== 'integer-set') return undefined;
  const tests = set.constraints.map(({ expression, isEquality }) => {
    const side = affineTerm(expression, op.operands, set.dimensions);
    return side === undefined ? undefined : apply(isEquality ? 'eq' : 'sge', side, 0n);
  });
  const condition = joinTerms('and', [1n, ...tests]);
  if (condition === undefined) return undefined;
  return op.regions.map((region, index) => (index === 0 ? { region, condition } : { region }));
}

/** The sizes of all dimensions but the outermost, whose size is optional and changes no result. */
function innerBasis(op: Operation, rank: number): Terms | undefined {
  const basis = op.definition?.declares('static_basis')
    ? mixedTerms(op, 'static_basis', 'dynamic_basis')
    : op.operands.slice(1);
  return basis.length === rank ? basis.slice(1) : basis.length === rank - 1 ? basis : undefined;
}

function delinearized(op: Operation, result: number): Term | undefined {
  const basis = innerBasis(op, op.results.length);
  const quotient = basis && joinTerms('floordivs', [op.operands[0], joinTerms('mul', [1n, ...basis.slice(result)])]);
  return result === 0 ? quotient : joinTerms('mod', [quotient, basis?.[result - 1]]);
}

function linearized(op: Operation): Term | undefined {
  const [first, ...rest] = op.operandGroup('multi_index');
  return innerBasis(op, rest.length + 1)?.reduce<Term | undefined>(
    (sum, size, index) => joinTerms('add', [joinTerms('mul', [sum, size]), rest[index]]),
    first,
  );
}
