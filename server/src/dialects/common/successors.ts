/** What every branch owes the blocks that it jumps to. */
import { integersOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { typesOf } from '../../ir/type-queries';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import { firstMismatch } from './function-queries';

/** Checks the operands that the op passes to its successor number `index`. */
export function verifySuccessorOperands(verifier: Verifier, index: number, operands: readonly Use[]): void {
  const block = verifier.successorBlock(verifier.op.successors[index]);
  const parameters = block.arguments;
  if (operands.length !== parameters.length) {
    verifier.failPlain(
      `branch has ${operands.length} operands for successor #${index}, but target block has ${parameters.length}`,
      { code: 'signature-mismatch', notes: [{ at: block, message: `${block.name} is declared here` }] },
    );
  }
  const mismatch = firstMismatch(operands, typesOf(parameters));
  if (mismatch < 0) return;
  const parameter = parameters[mismatch];
  verifier.failPlain(`type mismatch for bb argument #${mismatch} of successor #${index}`, {
    code: 'signature-mismatch',
    hint: `It passes ${quoteType(operands[mismatch].type)}, and ${block.name} takes ${quoteType(parameter.type)}.`,
    notes: [{ at: parameter, message: 'the block argument is declared here' }],
  });
}

export function verifyBranchWeights(verifier: Verifier): void {
  const { op } = verifier;
  const weights = integersOf(op.attribute('branch_weights'));
  if (!weights?.length) return;
  if (weights.length !== op.successors.length) {
    verifier.failPlain(
      `expects number of branch weights to match number of successors: ${weights.length} vs ${op.successors.length}`,
      { code: 'invalid-attribute' },
    );
  }
  if (weights.every((weight) => weight === 0)) {
    verifier.failPlain('branch weights cannot all be zero', { code: 'invalid-attribute' });
  }
}

/** Checks the successors from number `first` on, whose operands are one group that `sizesAttribute` divides. */
export function verifySuccessorGroups(verifier: Verifier, first: number, group: string, sizesAttribute: string): void {
  const { op } = verifier;
  const operands = op.operandGroup(group);
  const sizes = integersOf(op.attribute(sizesAttribute)) ?? [];
  let start = 0;
  sizes.slice(0, op.successors.length - first).forEach((size, index) => {
    verifySuccessorOperands(verifier, first + index, operands.slice(start, start + size));
    start += size;
  });
}

export function verifyConditionalBranch(verifier: Verifier): void {
  const { op } = verifier;
  verifySuccessorOperands(verifier, 0, op.operandGroup('trueDestOperands'));
  verifySuccessorOperands(verifier, 1, op.operandGroup('falseDestOperands'));
  if (op.definition?.hasTrait('WeightedBranchOpInterface')) verifyBranchWeights(verifier);
}

/** Adds one `^block(operands : types)` to a directive's slots, and gives the number of its operands. */
export function parseSuccessorInto(parser: OpParser, blocks: Slot, operands: Slot, types: Slot): number {
  blocks.successors.push(parser.successor());
  if (!parser.accept('(')) return 0;
  const uses = parser.operandList();
  parser.expect(':');
  for (const use of uses) operands.operands.push(use);
  for (const type of parser.typeList()) types.types.push(type);
  parser.expect(')');
  return uses.length;
}
