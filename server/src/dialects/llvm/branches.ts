/** `llvm.br`, `llvm.cond_br`, `llvm.switch` and `llvm.indirectbr`. */
import { typeOfAttribute } from '../../ir/attribute-queries';
import { elementsAttribute } from '../../ir/attributes';
import { differ, elementCount, elementTypeOrSelf, isOpaque, shapeOf } from '../../ir/type-queries';
import { vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import {
  parseSuccessorInto,
  verifyBranchWeights,
  verifyConditionalBranch,
  verifySuccessorGroups,
  verifySuccessorOperands,
} from '../common/successors';

export function registerBranches(dialect: DialectBuilder): void {
  dialect.releases(19).directive('SwitchOpCases', parseCases);
  // The directive is misspelt in the op's definition.
  dialect.directive('IndirectBrOpSucessors', (parser, _address, blocks, operands, types) => {
    operands.groupSizes = parser.delimited('[', () => parseSuccessorInto(parser, blocks, operands, types));
  });
  dialect.op('llvm.br', { verify: (verifier) => verifySuccessorOperands(verifier, 0, verifier.op.operands) });
  dialect.op('llvm.cond_br', { verify: verifyConditionalBranch });
  dialect.releases(19).op('llvm.switch', { verify: verifySwitch });
  dialect.op('llvm.indirectbr', {
    verify: (verifier) => verifySuccessorGroups(verifier, 0, 'succOperands', 'indbr_operand_segments'),
  });
}

/** `[1: ^block(%a : i32), ...]` */
function parseCases(parser: OpParser, flag: Slot, cases: Slot, blocks: Slot, operands: Slot, types: Slot): void {
  const values: number[] = [];
  operands.groupSizes = parser.delimited('[', () => {
    values.push(parser.integer());
    parser.expect(':');
    return parseSuccessorInto(parser, blocks, operands, types);
  });
  if (values.length === 0) return;
  const type = vectorType([values.length], flag.types[0]);
  cases.attribute = elementsAttribute('dense', type, `[${values.join(', ')}]`, values);
}

function verifySwitch(verifier: Verifier): void {
  const { op } = verifier;
  verifySuccessorOperands(verifier, 0, op.operandGroup('defaultOperands'));
  verifySuccessorGroups(verifier, 1, 'caseOperands', 'case_operand_segments');
  verifyBranchWeights(verifier);
  const values = op.attribute('case_values');
  const type = typeOfAttribute(values);
  if (values && (!type || isOpaque(type))) return;
  if ((type ? elementCount(shapeOf(type) ?? []) : 0) !== op.successors.length - 1) {
    verifier.fail('expects number of case values to match number of case destinations');
  }
  if (type && differ(elementTypeOrSelf(type), op.operand('value').type)) {
    verifier.failPlain('expects case value type to match condition value type', { code: 'type-constraint' });
  }
}
