/** On main, indices are linearized and delinearized in vectors too. */
import type { TypePredicate, ValueSpec } from '../../ods/schema';
import type { DialectBuilder } from '../builder';
import type { Change, OpChanges } from './changes';

const INDEX: TypePredicate = { kind: 'builtinType', name: 'index' };
const INDICES: TypePredicate = {
  kind: 'and',
  of: [
    { kind: 'builtinType', name: 'vector' },
    { kind: 'element', predicate: INDEX },
  ],
};

const widen = (group: ValueSpec): ValueSpec =>
  group.name === 'dynamic_basis'
    ? group
    : {
        name: group.name,
        arity: group.arity,
        constraint: { predicate: { kind: 'or', of: [INDEX, INDICES] }, summary: 'index or vector of index values' },
      };

const onVectors =
  (results: string, operands: string): Change =>
  (spec) => ({
    ...spec,
    operands: spec.operands.map(widen),
    results: spec.results.map(widen),
    assemblyFormat: `${spec.assemblyFormat} custom<TypeOfFirst>(ref(type(${results})), ref(${operands}), type(${operands}))`,
  });

export const AFFINE_CHANGES: readonly OpChanges[] = [
  [/^affine\.delinearize_index$/, onVectors('$multi_index', '$linear_index')],
  [/^affine\.linearize_index$/, onVectors('$linear_index', '$multi_index')],
];

export function registerIndexTypes(dialect: DialectBuilder): void {
  dialect.directive('TypeOfFirst', (parser, written, values, implied) => {
    const type = written.types[0] ?? parser.fail('expected non-function type');
    implied.types = values.operands.map(() => type);
  });
}
