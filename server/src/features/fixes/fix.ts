/** What a quick fix is, and what a family of them is given. */

import type { Diagnostic, OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { DiagnosticCode } from '../../ir/diagnostic-codes';
import type { Item } from '../../ir/item';
import type { Problem } from '../../ir/problem';

export interface Edit extends OffsetRange {
  readonly text: string;
}

export interface Change {
  readonly title: string;
  /** They do not overlap, and their offsets are all in the text as it is now. */
  readonly edits: readonly Edit[];
  /** Another change is just as likely, so neither is preferred. */
  readonly isGuess?: boolean;
}

export interface Fix extends Change {
  /** The one fix for its diagnostic that an editor may apply unasked. */
  readonly isPreferred?: boolean;
  /** What it removes. */
  readonly diagnostic: Diagnostic;
}

export interface FixSite {
  readonly analysis: Analysis;
  readonly diagnostic: Diagnostic;
  /** The item whose parse or check gave the diagnostic. Undefined for one about a comment. */
  readonly item: Item | undefined;
  readonly problem: Problem | undefined;
}

export interface FixFamily {
  /** It is asked about diagnostics with these codes only, or else about all. */
  readonly codes?: readonly DiagnosticCode[];
  /** It accepts the text as it is, and so is never preferred. */
  readonly isWorkaround?: boolean;
  /** The best first. */
  changes(site: FixSite): Change[];
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}
