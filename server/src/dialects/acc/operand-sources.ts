/** A construct takes its variables from data clause ops. These rules say which ops may define which operands. */
import { Operation } from '../../ir/operation';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import type { Use, Value } from '../../ir/value';
import type { ReportOptions, Verifier } from '../../semantics/verifier';

/** The ops that may define a construct's `dataOperands`, and the message for any other. */
export interface DataSources {
  readonly ops: readonly string[];
  readonly message: string;
}

export const ENTRY_OR_EXIT_MESSAGE = 'expect data entry/exit operation or acc.getdeviceptr as defining op';

export const MAPPED_DATA: DataSources = {
  ops: ['acc.attach', 'acc.copyin', 'acc.create', 'acc.deviceptr', 'acc.getdeviceptr', 'acc.nocreate', 'acc.present'],
  message: ENTRY_OR_EXIT_MESSAGE,
};

export function verifyDataOperands(verifier: Verifier, { ops, message }: DataSources): void {
  for (const use of verifier.op.operandGroup('dataClauseOperands')) {
    const wrong = wrongSource(verifier, use, ops);
    if (wrong) verifier.failPlain(message, wrong);
  }
}

/** Explains an operand that certainly comes from none of `ops`. An op's name decides that, even an opaque op's. */
export function wrongSource(verifier: Verifier, use: Use, ops: readonly string[]): ReportOptions | undefined {
  const value = knownValue(verifier, use);
  if (!value) return undefined;
  const source = !value.argumentOf && value.owner instanceof Operation ? value.owner : undefined;
  if (source && (ops.includes(source.name) || hasOwnError(source))) return undefined;
  const actual = source ? `the result of ${source.name}` : 'a block argument';
  const expected = new Intl.ListFormat('en', { type: 'disjunction' }).format(ops);
  return {
    hint: `${use.name} is ${actual}; it must be the result of ${expected}.`,
    notes: [{ at: value, message: `${use.name} is defined here` }],
  };
}

/** An unreadable or misspelt op may have been meant as the right one. */
const hasOwnError = (op: Operation): boolean => op.form === 'broken' || (!op.definition && op.name.startsWith('acc.'));

/** One operand with no known definition must not silence the rules that follow. */
function knownValue(verifier: Verifier, use: Use): Value | undefined {
  try {
    return verifier.value(use);
  } catch (thrown) {
    if (thrown === NOT_UNDERSTOOD) return undefined;
    throw thrown;
  }
}
