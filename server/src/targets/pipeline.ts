/** What is known of how a document is compiled: its passes, and the targets that they or the settings name. */
import { chipNamed } from './chips';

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

/** Whether a switch of a pass is on. */
export const isOn = ({ options }: Pass, name: string): boolean => /^(?:true|1)$/i.test(options[name] ?? '');

/** The known chips that the passes name. Those that the code is compiled for come before those that only guide a pass. */
export function targetsOfPasses(passes: readonly Pass[]): Target[] {
  const named = passes.flatMap(({ options }) => {
    const prefix = ['', 'cubin-', 'gpu-'].find((each) => options[`${each}chip`]);
    return prefix === undefined
      ? []
      : { options, chip: options[`${prefix}chip`], features: options[`${prefix}features`] };
  });
  // A target that goes to some modules alone says nothing of the others.
  if (named.some(({ options }) => options.module)) return [];
  const targets = named.length > 0 ? named : passes.map(({ options }) => ({ chip: options.chipset, features: '' }));
  return targets.flatMap(({ chip, features = '' }) => (chip && chipNamed(chip) ? { chip, features } : []));
}
