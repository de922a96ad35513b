/** What spirv's integer ops, branches and barriers do. */
import type { Barrier } from '../../interfaces/control';
import { widthOf } from '../../interfaces/evaluate';
import type { Operator } from '../../interfaces/term';
import { application, literal } from '../common/integer-ops';
import type { Family } from './rules';

// biome-ignore format: a line for each family reads better
const OPERATORS: Readonly<Partial<Record<Operator, string>>> = {
  add: 'IAdd', sub: 'ISub', mul: 'IMul', divs: 'SDiv', divu: 'UDiv', rems: 'SRem', remu: 'UMod',
  and: 'BitwiseAnd LogicalAnd', or: 'BitwiseOr LogicalOr', xor: 'BitwiseXor',
  mins: 'GL.SMin CL.s_min', minu: 'GL.UMin CL.u_min', maxs: 'GL.SMax CL.s_max', maxu: 'GL.UMax CL.u_max',
  casts: 'SConvert', castu: 'UConvert', select: 'Select',
};

// biome-ignore format: a line for each family reads better
const COMPARISONS: Readonly<Partial<Record<Operator, string>>> = {
  eq: 'IEqual', ne: 'INotEqual',
  slt: 'SLessThan', sle: 'SLessThanEqual', sgt: 'SGreaterThan', sge: 'SGreaterThanEqual',
  ult: 'ULessThan', ule: 'ULessThanEqual', ugt: 'UGreaterThan', uge: 'UGreaterThanEqual',
};

const SCOPES: Readonly<Record<string, Barrier['scope']>> = { Workgroup: 'workgroup', Subgroup: 'subgroup' };

export function registerMeanings(family: Family): void {
  for (const [operator, names] of Object.entries({ ...OPERATORS, ...COMPARISONS }) as [Operator, string][]) {
    family.op(names, {
      varies: 'with-operands',
      integer(op) {
        const [sized] = operator in COMPARISONS ? op.operands : op.results;
        return application(operator, op, sized && widthOf(sized.type));
      },
    });
  }
  family.op('Constant', { varies: 'never', integer: literal });
  family.op('ControlBarrier', {
    barrier: (op) => ({ scope: SCOPES[op.enumKeyword('execution_scope') ?? ''] ?? 'some' }),
  });
  family.op('Branch', { branch: ({ operands }) => [{ successor: 0, operands }] });
  family.op('BranchConditional', {
    branch: (op) =>
      op.operands[0] && [
        { successor: 0, operands: op.operandGroup('trueTargetOperands'), condition: op.operands[0] },
        { successor: 1, operands: op.operandGroup('falseTargetOperands') },
      ],
  });
}
