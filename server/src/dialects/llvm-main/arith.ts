/** The flags that main has added to arith. */
import { type Change, inserting, type OpChanges, withAttributes, withFlag } from './changes';

const withRoundingMode: Change = (spec, table) => {
  const mode = table.op('arith.truncf')?.attributes.filter(({ name }) => name === 'roundingmode') ?? [];
  return withAttributes(...mode)(spec, table);
};

export const ARITH_CHANGES: readonly OpChanges[] = [
  [/^arith\.(extui|uitofp|index_castui)$/, withFlag('nonNeg', 'attr-dict', 'nneg')],
  [/^arith\.(add|sub|mul|div)f$/, withRoundingMode, inserting('($roundingmode^)?', '(`fastmath`')],
];
