/** What is known of how a document is compiled: its passes, and the targets that they or the settings name. */

export interface Pass {
  /** As on the command line, without dashes: `convert-gpu-to-nvvm`. */
  readonly name: string;
  /** An option that is given without a value has `true`. */
  readonly options: Readonly<Record<string, string | undefined>>;
  /** The ops that it is nested under, outermost first and without `builtin.module`. */
  readonly anchors: readonly string[];
  /** The composite pipeline that it is a part of. */
  readonly partOf?: string;
}

export interface Pipeline {
  /** In order, with upstream's composite pipelines expanded. Another program in a pipe stands as a pass of its name. */
  readonly passes: readonly Pass[];
  /** To finish "from ...". */
  readonly origin: string;
}

export interface Target {
  readonly chip: string;
  /** As in a target attribute: `+ptx80`, `+wavefrontsize64,+xnack`. Empty where none are written. */
  readonly features: string;
}

export interface Compilation {
  /** One for each RUN line that has passes and is meant to succeed; without any, the settings'. */
  readonly pipelines: readonly Pipeline[];
  /** For code that has no target attribute: from a comment, or else the pipelines, or else the settings. */
  readonly defaultTargets: readonly Target[];
}
