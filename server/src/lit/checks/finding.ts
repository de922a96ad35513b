/** A warning about a test's comments, with the changes that would put it right. */

import type { Diagnostic, OffsetRange } from '../../analysis/diagnostic';
import type { DiagnosticCode } from '../../ir/diagnostic-codes';

export interface Repair {
  readonly title: string;
  readonly edits: readonly (OffsetRange & { readonly text: string })[];
  /** Something else may have been meant. */
  readonly isGuess?: boolean;
}

export interface CheckFinding {
  readonly diagnostic: Diagnostic;
  readonly repairs: readonly Repair[];
}

export function finding(
  code: DiagnosticCode,
  { start, end }: OffsetRange,
  message: string,
  ...repairs: Repair[]
): CheckFinding {
  return { diagnostic: { start, end, code, severity: 'warning', message, hint: undefined, notes: [] }, repairs };
}

export function repair(title: string, { start, end }: OffsetRange, text: string): Repair {
  return { title, edits: [{ start, end, text }] };
}

export const guess = (change: Repair): Repair => ({ ...change, isGuess: true });

export const at = (offset: number): OffsetRange => ({ start: offset, end: offset });
