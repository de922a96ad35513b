import type { Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { registerArithmetic } from './arithmetic';
import { registerAttributes } from './attributes';
import { registerComposites } from './composites';
import { registerControlFlow } from './control-flow';
import { registerGroups } from './groups';
import { registerImages } from './images';
import { registerMeanings } from './meanings';
import { registerMemory } from './memory';
import type { Family } from './rules';
import { registerStructure } from './structure';
import { registerTypes } from './types';

export function registerSpirv(all: DialectBuilder): void {
  const dialect = all.releases(22);
  const rules = new Map<string, Verify[]>();
  const inFull = (names: string): string[] => names.split(/\s+/).map((name) => `spirv.${name}`);
  const family: Family = {
    dialect,
    op: (names, hooks) => dialect.op(inFull(names), hooks),
    rule(names, verify) {
      for (const name of inFull(names)) rules.set(name, [...(rules.get(name) ?? []), verify]);
    },
  };
  registerTypes(dialect);
  registerAttributes(dialect);
  // Verifiers read these enums, so they must keep their values.
  for (const name of inFull('scope memory_semantics memory_access group_operation image_operands')) {
    dialect.attribute(name, {});
  }
  registerStructure(family);
  registerControlFlow(family);
  registerMemory(family);
  registerComposites(family);
  registerArithmetic(family);
  registerGroups(family);
  registerImages(family);
  registerMeanings(family);
  for (const [name, list] of rules) {
    dialect.op(name, {
      verify(verifier) {
        for (const verify of list) verify(verifier);
      },
    });
  }
}
