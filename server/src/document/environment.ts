/** What a document's analysis depends on besides its text. */
import { rulesFor } from '../dialects/registry';
import type { Severity } from '../ir/problem';
import type { Pinned, ReleasePin } from '../releases/choice';
import type { Rules } from '../semantics/rules';
import type { Pipeline } from '../targets/pipeline';

/** By diagnostic code. */
export type Severities = Readonly<Record<string, Severity | 'off'>>;

export interface Environment {
  /** Without it the release is detected. A comment in the text overrides it. */
  readonly release?: ReleasePin;
  /** The chip for code that has no target attribute. A comment or a RUN line in the text overrides it. */
  readonly target?: Pinned<string>;
  /** For a text whose RUN lines have no passes. */
  readonly pipeline?: Pipeline;
  /** They change what is shown, and nothing of the analysis. */
  readonly severities?: Severities;
  readonly rules: (release: number) => Rules;
}

export const DEFAULT_ENVIRONMENT: Environment = { rules: rulesFor };
