/**
 * LLVM main, as far as we know it: the newest release's tables with the forms that have changed since, and with
 * the new ops of gpu, acc and amdgpu. Other new ops are read as opaque; importing main's own tables gives those.
 */
import type { DefinitionSpec, DialectSpec, OpSpec } from '../../ods/schema';
import type { DialectBuilder } from '../builder';
import { NEWER_UNARY } from '../linalg/implied-bodies';
import { ACC_CHANGES } from './acc';
import { newOpSpec, withCases } from './additions';
import { AFFINE_CHANGES, registerIndexTypes } from './affine';
import { AMDGPU_CHANGES, registerAmdgpuDirectives } from './amdgpu';
import { ARITH_CHANGES } from './arith';
import { registerAttributeClauses, withAttributeClauses } from './attribute-clauses';
import { inserting, type OpChanges } from './changes';
import { GPU_CHANGES, registerBarrierScope } from './gpu';
import { LINALG_CHANGES } from './linalg';
import { additionsTo, registerNewOps } from './new-ops';
import { LLVM_MAIN } from './release';

export { LLVM_MAIN };

const PDL_CHANGES: readonly OpChanges[] = [
  [/^pdl\.apply_native_constraint$/, inserting('(`is_negated` `=` $isNegated^)?', 'attr-dict')],
];

const CHANGES = [
  ...PDL_CHANGES,
  ...ACC_CHANGES,
  ...AFFINE_CHANGES,
  ...AMDGPU_CHANGES,
  ...ARITH_CHANGES,
  ...GPU_CHANGES,
  ...LINALG_CHANGES,
];

const NEW_CASES: Readonly<Record<string, readonly string[]>> = {
  'acc.reduction_operator': ['maximumf', 'minimumf', 'maxnumf', 'minnumf'],
  'gpu.address_space': ['constant'],
  'linalg.elementwise_kind': NEWER_UNARY,
};

export function withChangesOfMain(table: DialectSpec): DialectSpec {
  const { ops = {}, types = [], attributes = [] } = additionsTo(table.name) ?? {};
  const namesOf = (specs: readonly DefinitionSpec[]): string[] => specs.map(({ name }) => name);
  return {
    ...table,
    opNames: [...table.opNames, ...Object.keys(ops)],
    typeNames: [...table.typeNames, ...namesOf(types)],
    attributeNames: [...table.attributeNames, ...namesOf(attributes)],
    op(name) {
      const spec = Object.hasOwn(ops, name) ? newOpSpec(name, ops[name], table) : table.op(name);
      return spec && changed(spec, table);
    },
    type: (name) => table.type(name) ?? types.find((spec) => spec.name === name),
    attribute(name) {
      const spec = table.attribute(name);
      return spec ? withCases(spec, NEW_CASES[name]) : attributes.find((added) => added.name === name);
    },
  };
}

/** The directives that the changed formats use, for any dialect. */
export function registerDirectivesOfMain(dialect: DialectBuilder): void {
  const main = dialect.releases(LLVM_MAIN);
  registerAmdgpuDirectives(main);
  registerAttributeClauses(main);
  registerBarrierScope(main);
  registerIndexTypes(main);
  registerNewOps(main);
}

function changed(released: OpSpec, table: DialectSpec): OpSpec {
  const changes = CHANGES.flatMap(([names, ...each]) => (names.test(released.name) ? each : []));
  return withAttributeClauses(changes.reduce((spec, change) => change(spec, table), released));
}
