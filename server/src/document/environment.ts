/** What a document's analysis depends on besides its text. */
import { rulesFor } from '../dialects/registry';
import type { Severity } from '../ir/problem';
import type { Rules } from '../semantics/rules';

/** A setting, and who made it. */
export interface Pinned<T> {
  readonly value: T;
  /** Completes "pinned by ...": `--llvm`, `the editor's settings`, the path of a config file. */
  readonly origin: string;
}

/** A number past the newest release stands for LLVM main. */
export interface ReleasePin extends Pinned<number> {
  /** The compiler was built while this release was being developed, so it may be as the one before in any part. */
  readonly isUnfinished?: boolean;
}

/** By diagnostic code. */
export type Severities = Readonly<Record<string, Severity | 'off'>>;

export interface Environment {
  /** Without it the release is detected. A comment in the text overrides it. */
  readonly release?: ReleasePin;
  /** The chip for code that has no target attribute. A comment in the text overrides it. */
  readonly target?: Pinned<string>;
  /** They change what is shown, and nothing of the analysis. */
  readonly severities?: Severities;
  readonly rules: (release: number) => Rules;
}

export const DEFAULT_ENVIRONMENT: Environment = { rules: rulesFor };
