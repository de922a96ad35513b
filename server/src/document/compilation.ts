/** Chooses a document's pipelines and default targets among its comment, its RUN lines and its settings. */
import type { Pinned } from '../releases/choice';
import { type Compilation, type Pipeline, type Target, targetsOfPasses } from '../targets/pipeline';
import type { Environment } from './environment';

export interface ChosenCompilation extends Compilation {
  /** The names of the default targets' chips, with commas between them. */
  readonly target: Pinned<string> | undefined;
}

export function chooseCompilation(
  comment: Pinned<string> | undefined,
  ofRunLines: readonly Pipeline[] | undefined,
  { pipeline, target }: Environment,
): ChosenCompilation {
  const ofSettings = pipeline ? [pipeline] : [];
  const pipelines = ofRunLines ?? ofSettings;
  const chosen = ofChip(comment) ?? ofPipelines(ofRunLines ?? []) ?? ofChip(target) ?? ofPipelines(pipelines);
  if (!chosen) return { pipelines, defaultTargets: [], target: undefined };
  const names = new Set(chosen.value.map(({ chip }) => chip));
  return { pipelines, defaultTargets: chosen.value, target: { ...chosen, value: [...names].join(', ') } };
}

/** Whether hazards find the same under both. */
export const compilesAlike = (a: Compilation, b: Compilation): boolean =>
  (['pipelines', 'defaultTargets'] as const).every(
    (key) => a[key] === b[key] || JSON.stringify(a[key]) === JSON.stringify(b[key]),
  );

const ofChip = (chip: Pinned<string> | undefined): Pinned<Target[]> | undefined =>
  chip && { ...chip, value: [{ chip: chip.value, features: '' }] };

function ofPipelines(pipelines: readonly Pipeline[]): Pinned<Target[]> | undefined {
  const targets = pipelines.flatMap(({ passes }) => targetsOfPasses(passes));
  const distinct = new Map(targets.map((target) => [`${target.chip} ${target.features}`, target]));
  return distinct.size > 0 ? { value: [...distinct.values()], origin: pipelines[0].origin } : undefined;
}
