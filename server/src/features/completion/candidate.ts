import type { Edit } from '../fixes/fix';

/** One thing that completion offers. Lists of them are in order, best first. */
export interface Candidate {
  readonly kind: CandidateKind;
  readonly label: string;
  readonly detail?: string;
  /** What to insert, where that is not the label. */
  readonly text?: string;
  /** The same in the protocol's snippet syntax. */
  readonly snippet?: string;
  /** A change further along the line that comes with it. */
  readonly alsoEdits?: Edit;
  /** The table entry that documents it; a type or attribute has its sigil. */
  readonly entry?: string;
}

export type CandidateKind =
  | 'op'
  | 'value'
  | 'function'
  | 'symbol'
  | 'block'
  | 'alias'
  | 'type'
  | 'attribute'
  | 'attribute-name'
  | 'keyword'
  | 'constant';

/** A longer list is cut. */
export const MOST_CANDIDATES = 200;

export const labelled = (kind: CandidateKind, labels: Iterable<string>): Candidate[] =>
  Array.from(labels, (label) => ({ kind, label }));

/** Whether `name` has the letters of `typed` in order, which is what editors go by. */
export function matches(typed: string, name: string): boolean {
  const lower = name.toLowerCase();
  let at = 0;
  for (const letter of typed.toLowerCase()) {
    at = lower.indexOf(letter, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/** For a snippet, outside its placeholders. There a `}` closes nothing, and some clients would show its backslash. */
export const literally = (text: string): string => text.replace(/[$\\]/g, '\\$&');
