import type { DiagnosticCode } from '../ir/diagnostic-codes';
import type { Severity } from '../ir/problem';

/** Absolute offsets in UTF-16 units. */
export interface OffsetRange {
  readonly start: number;
  readonly end: number;
}

export interface Diagnostic extends OffsetRange {
  readonly code: DiagnosticCode;
  readonly severity: Severity;
  /** For an error, the words of `mlir-opt`. */
  readonly message: string;
  /** What a person needs besides. Show it after the message. */
  readonly hint: string | undefined;
  readonly notes: readonly (OffsetRange & { readonly message: string })[];
}
