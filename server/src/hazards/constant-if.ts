/** A data directive whose `if` is decided before the program runs. */
import { constantOf } from '../dataflow/constants';
import { booleanOf } from '../ir/attribute-queries';
import { hazard } from './hazard';

const example = (clause: string): string => `func.func @send(%a: memref<64xf32>) {
${clause && '  %true = arith.constant true\n'}  %device = acc.update_device varPtr(%a : memref<64xf32>) -> memref<64xf32> {structured = false}
  acc.update ${clause}dataOperands(%device : memref<64xf32>)
  return
}`;

export const constantIf = hazard('constant-if', {
  severity: 'hint',
  summary: 'The `if` of `acc.enter_data`, `acc.exit_data` or `acc.update` is a constant.',
  explanation:
    'A condition that is always true has no effect, and one that is always false turns the directive off. ' +
    'The quick fix does what `--canonicalize` does: it removes a true condition, or the op that has a false one. ' +
    'The data clause ops around the directive stay.',
  bad: example('if(%true) '),
  good: example(''),
  ops: ['acc.enter_data', 'acc.exit_data', 'acc.update'],
  inspect(reader, site) {
    const { op } = reader;
    const condition = op.optionalOperand('ifCond');
    const holds = condition && booleanOf(constantOf(condition, (use) => reader.definingOp(use)));
    if (!condition || holds === undefined) return;
    site.warn(`the condition of '${op.name}' is always ${holds}`, {
      hint: holds ? 'The op always runs: remove its condition.' : 'The op never runs: remove it.',
      notes: [{ at: reader.value(condition), message: `${condition.name} is defined here` }],
    });
  },
});
