export type Severity = 'error' | 'warning' | 'information' | 'hint';

/** What the manual and `explain` say of a diagnostic code. The texts are Markdown. */
export interface CodeDeclaration {
  /** Where no setting gives another. */
  readonly severity: Severity;
  /** One sentence. */
  readonly summary: string;
  /** What it means, and what to do. */
  readonly explanation: string;
  /** A whole file that draws this code and nothing else, and the same put right. */
  readonly bad?: string;
  readonly good?: string;
}
