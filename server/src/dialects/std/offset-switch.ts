/** The `switch` that records where each case's operands start, not how many they are. */
import { integersOf } from '../../ir/attribute-queries';
import { elementsAttribute } from '../../ir/attributes';
import { I32, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseCases, verifyCaseValues } from '../cf/switch';
import { verifySuccessorOperands } from '../common/successors';

export function registerOffsetSwitch(dialect: DialectBuilder): void {
  dialect.directive('SwitchOpCases', parseCasesWithOffsets);
  dialect.op('std.switch', { verify: verifySwitch });
}

function parseCasesWithOffsets(parser: OpParser, ...slots: Slot[]): void {
  parseCases(parser, ...slots);
  const [caseOperands, , caseOffsets] = slots.slice(-3);
  let end = 0;
  const offsets = (caseOperands.groupSizes ?? []).map((size) => {
    end += size;
    return end - size;
  });
  if (offsets.length === 0) return;
  const type = vectorType([offsets.length], I32);
  caseOffsets.attribute = elementsAttribute('dense', type, `[${offsets.join(', ')}]`, offsets);
}

function verifySwitch(verifier: Verifier): void {
  const { op } = verifier;
  verifySuccessorOperands(verifier, 0, op.operandGroup('defaultOperands'));
  const operands = op.operandGroup('caseOperands');
  const offsets = integersOf(op.attribute('case_operand_offsets')) ?? [];
  offsets.slice(0, op.successors.length - 1).forEach((offset, index) => {
    verifySuccessorOperands(verifier, index + 1, operands.slice(offset, offsets[index + 1]));
  });
  verifyCaseValues(verifier);
}
