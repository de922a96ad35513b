/** Where the branches of cf, std and llvm go, and what they pass. */
import type { Edge } from '../../interfaces/control';
import { widthOf } from '../../interfaces/evaluate';
import type { Term } from '../../interfaces/term';
import { integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Use } from '../../ir/value';
import type { DialectBuilder } from '../builder';

export function registerEdges(dialect: DialectBuilder, prefix: string): void {
  dialect.op(`${prefix}.br`, { branch: ({ operands }) => [{ successor: 0, operands }] });
  dialect.op(`${prefix}.cond_br`, {
    branch: (op) =>
      op.operands[0] && [
        { successor: 0, operands: op.operandGroup('trueDestOperands'), condition: op.operands[0] },
        { successor: 1, operands: op.operandGroup('falseDestOperands') },
      ],
  });
  dialect.op(`${prefix}.switch`, { branch: switchEdges });
}

/** The conditions of a switch's cases. Undefined where the attribute does not hold `count` numbers exactly. */
export function caseConditions(op: Operation, attribute: string, count: number): Term[] | undefined {
  const flag: Use | undefined = op.operands[0];
  const cases = integersOf(op.attribute(attribute)) ?? [];
  if (!flag || cases.length !== count || !cases.every(Number.isSafeInteger)) return undefined;
  return cases.map((each) => ({ operator: 'eq', operands: [flag, BigInt(each)], width: widthOf(flag.type) }));
}

function switchEdges(op: Operation): Edge[] | undefined {
  const conditions = caseConditions(op, 'case_values', op.successors.length - 1);
  if (!conditions) return undefined;
  const passed = op.operandGroup('caseOperands');
  // LLVM 13 gives where each case's operands start, and later releases how many they are.
  const offsets = integersOf(op.attribute('case_operand_offsets'));
  const sizes = integersOf(op.attribute('case_operand_segments'));
  let end = 0;
  const cases = conditions.map((condition, index) => {
    const start = end;
    end = offsets ? (offsets[index + 1] ?? passed.length) : start + (sizes?.[index] ?? 0);
    return { successor: index + 1, condition, operands: passed.slice(start, end) };
  });
  return [...cases, { successor: 0, operands: op.operandGroup('defaultOperands') }];
}
