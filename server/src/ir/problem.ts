import type { Severity } from './code-declaration';
import type { DiagnosticCode } from './diagnostic-codes';

/** Something with a place in the text that stays right through edits. Offsets are absolute, in UTF-16 units. */
export interface Anchor {
  /** Where a diagnostic about it starts; for an op, at its name. */
  readonly focusStart: number;
  readonly focusEnd: number;
}

export interface Note {
  readonly at: Anchor;
  readonly message: string;
}

/** A further error that `mlir-opt` gives as its parser backs out of a mistake. Only lit tests see it. */
export interface FollowUp {
  readonly message: string;
  /** From the start of the first error's anchor. */
  readonly distance: number;
}

export type { Severity };

export interface UnknownName {
  readonly kind: 'op' | 'type' | 'attribute';
  /** With its dialect, and no sigil. */
  readonly name: string;
}

/** A diagnostic as the tree keeps it. */
export interface Problem {
  readonly code: DiagnosticCode;
  readonly severity: Severity;
  readonly at: Anchor;
  /** For an error, the words of `mlir-opt`. */
  readonly message: string;
  /** What a person needs and `mlir-opt` leaves out. */
  readonly hint?: string;
  /** The name that the word at `at` most likely misspells. */
  readonly meant?: string;
  readonly notes?: readonly Note[];
  readonly followUps?: readonly FollowUp[];
  /** What a known dialect lacks, where that is the problem. */
  readonly unknownName?: UnknownName;
  /** The first release with this rule, where earlier ones print IR that breaks it and that looks no different. */
  readonly since?: number;
  /** The interface that a dialect's type lacks upstream, and that a project's compiler may attach to it. */
  readonly lackingInterface?: string;
  /** A missing token is reported at the end of the token before `at`, as MLIR does. */
  readonly beforeToken?: boolean;
  /** Of the problems that share one cause and one subject, only the first in the text is shown. */
  readonly cause?: { readonly scope: object; readonly subject: string };
}

/** Thrown to end a parse or a verification, silently, at something that we do not understand. */
export const NOT_UNDERSTOOD: unique symbol = Symbol('not understood');

export function notUnderstood(): never {
  throw NOT_UNDERSTOOD;
}
