/** A case is a text and what an editor does with it. A seed and the corpus decide all of it. */
import { PINNABLE_RELEASES } from '../../server/src/releases/choice';
import { applyEdit, type Below, type Edit, seeded, undoOf } from '../../test/support/edits';
import type { Corpus } from './corpus';
import { lengthened, mutation, pickFrom, withSurroundings } from './mutations';

export interface Case {
  readonly text: string;
  /** Without it the release is detected. */
  readonly release?: number;
  readonly target?: string;
  /** With it the first parse comes in slices of this length, and edits may come between them. */
  readonly sliceLength?: number;
  readonly steps: readonly Step[];
}

export type Step =
  | ({ readonly kind: 'edit' } & Edit)
  /** One slice of the pending work. */
  | { readonly kind: 'work' }
  /** Finishes the work, and takes the diagnostics. */
  | { readonly kind: 'finish' }
  /** Finishes the work, and calls every feature for the range, or for its start. */
  | { readonly kind: 'ask'; readonly start: number; readonly end: number };

const ROUNDS = 6;
const TRIALS_PER_ROUND = 5;
const TARGETS = ['gfx90a', 'gfx942', 'gfx1100', 'sm_90'];

export function caseOf(seed: number, corpus: Corpus): Case {
  const below = seeded(seed);
  const sample = (): string => pickFrom(pickFrom(corpus, below), below);
  const release = pickFrom([undefined, PINNABLE_RELEASES.at(-1), pickFrom(PINNABLE_RELEASES, below)], below);
  const short = withSurroundings(sample, below);
  // In a long text, edits may decide between releases that read it about equally badly.
  const text = release && below(8) === 0 ? lengthened(short, below) : short;
  return {
    text,
    release,
    target: below(3) === 0 ? pickFrom(TARGETS, below) : undefined,
    sliceLength: below(6) === 0 ? 1 + below(400) : undefined,
    steps: stepsFrom(text, sample, below),
  };
}

function stepsFrom(original: string, sample: () => string, below: Below): Step[] {
  const steps: Step[] = [];
  const undos: Edit[] = [];
  let text = original;
  for (let round = 0; round < ROUNDS; round++) {
    // These cost little, as nothing is compared until they are undone.
    for (let trial = 0; trial < TRIALS_PER_ROUND; trial++) {
      const edit = mutation(text, sample, below);
      steps.push({ kind: 'edit', ...edit }, { kind: 'finish' }, { kind: 'edit', ...undoOf(text, edit) });
    }
    let cursor = 0;
    for (let count = below(4) === 0 ? 1 + below(4) : 1; count > 0; count--) {
      // Undoing keeps the text near to valid, where the verifiers and hazards run.
      const undo = below(5) < 2 ? undos.pop() : undefined;
      const edit = undo ?? mutation(text, sample, below);
      if (!undo) undos.push(undoOf(text, edit));
      text = applyEdit(text, edit);
      cursor = edit.start + edit.text.length;
      steps.push({ kind: 'edit', ...edit });
      while (below(4) === 0) steps.push({ kind: 'work' });
    }
    for (const start of [cursor, below(text.length + 1)]) {
      steps.push({ kind: 'ask', start, end: Math.min(text.length, start + below(pickFrom([1, 40, 2000], below))) });
    }
  }
  return steps;
}
