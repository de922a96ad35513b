/** What main has changed in acc. */
import { type OpChanges, unitAttribute, valueGroup, withParts } from './changes';

const YIELDING = ['acc.compute_region', 'acc.reduction_combine_region', 'acc.reduction_init'];

export const ACC_CHANGES: readonly OpChanges[] = [
  [/^acc\.yield$/, (spec) => ({ ...spec, parents: spec.parents?.concat(YIELDING) })],
  [
    // Its clauses no longer depend on a device type.
    /^acc\.kernel_environment$/,
    withParts({
      operands: [
        valueGroup('dataClauseOperands', 'variadic'),
        valueGroup('asyncOperand', 'optional'),
        valueGroup('waitDevnum', 'optional'),
        valueGroup('waitOperands', 'variadic'),
      ],
      attributes: [unitAttribute('asyncOnly'), unitAttribute('waitOnly')],
      assemblyFormat:
        'oilist(`dataOperands` `(` $dataClauseOperands `:` type($dataClauseOperands) `)`' +
        ' | `async` custom<OperandWithKeywordOnly>($asyncOperand, type($asyncOperand), $asyncOnly)' +
        ' | `wait_devnum` `(` $waitDevnum `:` type($waitDevnum) `)`' +
        ' | `wait` custom<OperandsWithKeywordOnly>($waitOperands, type($waitOperands), $waitOnly)) $region attr-dict',
    }),
  ],
];
