/** `cf.switch`. */
import { typeOfAttribute } from '../../ir/attribute-queries';
import { elementsAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { differ, elementCount, elementTypeOrSelf, shapeOf } from '../../ir/type-queries';
import { vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseSuccessorInto, verifySuccessorGroups, verifySuccessorOperands } from '../common/successors';

export function registerSwitch(dialect: DialectBuilder, prefix: string): void {
  dialect.directive('SwitchOpCases', parseCases);
  dialect.op(`${prefix}.switch`, { verify: verifySwitch });
}

/** `default: ^block, 1: ^block(%a : i32), ...` */
export function parseCases(parser: OpParser, ...slots: Slot[]): void {
  const [flag, defaultBlock, defaultOperands, defaultTypes, caseValues, caseBlocks, caseOperands, caseTypes] = slots;
  parser.expectKeyword('default');
  parseTarget(parser, defaultBlock, defaultOperands, defaultTypes);
  const values: number[] = [];
  caseOperands.groupSizes = [];
  while (parser.accept(',')) {
    values.push(parser.integer());
    caseOperands.groupSizes.push(parseTarget(parser, caseBlocks, caseOperands, caseTypes));
  }
  if (values.length === 0) return;
  const type = vectorType([values.length], flag.types[0]);
  caseValues.attribute = elementsAttribute('dense', type, `[${values.join(', ')}]`, values);
}

/** Adds one `: ^block(operands : types)` to the slots, and gives the number of its operands. */
function parseTarget(parser: OpParser, blocks: Slot, operands: Slot, types: Slot): number {
  parser.expect(':');
  return parseSuccessorInto(parser, blocks, operands, types);
}

function verifySwitch(verifier: Verifier): void {
  const { op } = verifier;
  verifySuccessorOperands(verifier, 0, op.operandGroup('defaultOperands'));
  verifySuccessorGroups(verifier, 1, 'caseOperands', 'case_operand_segments');
  verifyCaseValues(verifier);
}

export function verifyCaseValues(verifier: Verifier): void {
  const { op } = verifier;
  const values = op.attribute('case_values');
  const type = typeOfAttribute(values);
  const shape = type && shapeOf(type);
  if (values && !shape) return;
  const flag = op.operands[0].type;
  if (type && differ(elementTypeOrSelf(type), flag)) {
    verifier.fail(
      `'flag' type (${quoteType(flag)}) should match case value type (${quoteType(elementTypeOrSelf(type))})`,
    );
  }
  const count = shape ? elementCount(shape) : 0;
  const destinations = op.successors.length - 1;
  if (count !== destinations) {
    verifier.fail(`number of case values (${count}) should match number of case destinations (${destinations})`);
  }
}
