/**
 * LLVM main, as far as we know it: the newest release's tables with the forms that have changed since. It has no new
 * ops, which are read as opaque; importing main's own tables gives those.
 */
import type { DialectSpec, OpSpec } from '../../ods/schema';
import type { DialectBuilder } from '../builder';
import { ACC_CHANGES } from './acc';
import { AFFINE_CHANGES, registerIndexTypes } from './affine';
import { AMDGPU_CHANGES, registerAmdgpuDirectives } from './amdgpu';
import { ARITH_CHANGES } from './arith';
import { registerAttributeClauses, withAttributeClauses } from './attribute-clauses';
import { inserting, type OpChanges } from './changes';
import { GPU_CHANGES, registerBarrierScope, withConstantSpace } from './gpu';
import { LINALG_CHANGES, withNewElementwiseKinds } from './linalg';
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

export function withChangesOfMain(table: DialectSpec): DialectSpec {
  return {
    ...table,
    op(name) {
      const spec = table.op(name);
      return spec && changed(spec, table);
    },
    attribute(name) {
      const spec = table.attribute(name);
      return spec && withNewElementwiseKinds(withConstantSpace(spec));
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
}

function changed(released: OpSpec, table: DialectSpec): OpSpec {
  const changes = CHANGES.flatMap(([names, ...each]) => (names.test(released.name) ? each : []));
  return withAttributeClauses(changes.reduce((spec, change) => change(spec, table), released));
}
