/** Reads a text as the release that is pinned, or else as the one detected, and starts afresh when that changes. */

import { LLVM_MAIN } from '../../dialects/llvm-main';
import type { Chunk } from '../../ir/chunk';
import { RELEASES } from '../../ods/load';
import type { Rules } from '../../semantics/rules';
import { now } from '../../text/clock';
import type { TextBuffer } from '../../text/text-buffer';
import type { Surroundings } from '../chunk-analysis';
import { ChunkList, type TextChange } from '../chunk-list';
import { type PlacedProblem, placeProblems } from '../collect';
import type { Pinned } from '../environment';
import { NEWEST_RELEASE, type ReleaseChoice, standInsFor } from './choice';
import { Detector } from './detector';
import type { ParsedText } from './fit';
import { withRecentRulesAsWarnings, withReleaseHints } from './hints';
import { Misfits } from './misfits';
import { toleratingNewer } from './newer';

/** A text this short has little evidence of its release, and takes a few milliseconds to read again. */
const SHORT_LENGTH = 1 << 12;

export interface ReadingOptions extends Omit<Surroundings, 'rules'> {
  readonly rulesFor: (release: number) => Rules;
}

export class Reading implements ParsedText {
  readonly buffer: TextBuffer;
  private list: ChunkList;
  /** Under a pinned release without tables, the text as its other neighbour reads it. */
  private secondOpinion: ChunkList | undefined = undefined;
  readonly misfits: Misfits;
  private detector: Detector;
  private readonly candidates: readonly number[];
  private detection: Iterator<undefined, number> | 'due' | 'done' = 'due';

  /** `guess` is the release to try first. */
  constructor(
    private readonly options: ReadingOptions,
    public pin: Pinned<number> | undefined,
    guess: number | undefined,
  ) {
    this.buffer = options.buffer;
    this.candidates = pin ? standInsFor(pin.value) : [...RELEASES.toReversed(), LLVM_MAIN];
    this.misfits = new Misfits(this, options.rulesFor);
    this.detector = new Detector(this, this.misfits, this.candidates);
    this.list = this.start(guess ?? this.candidates[0]);
  }

  get rules(): Rules {
    return this.list.surroundings.rules;
  }

  get chunks(): readonly Chunk[] {
    return this.list.chunks;
  }

  get progress(): number {
    return this.list.progress;
  }

  get choice(): ReleaseChoice {
    const { pin } = this;
    if (pin) return { release: pin.value, isPinned: true, reason: `pinned by ${pin.origin}` };
    const { evidence } = this.detector;
    const place = evidence && ` (see line ${this.buffer.positionAt(evidence.start).line + 1})`;
    const { release } = this.rules;
    const reason = release === LLVM_MAIN ? 'with forms that LLVM main has added' : 'the newest whose syntax fits';
    return { release: Math.min(release, NEWEST_RELEASE), isPinned: false, reason: reason + (place ?? '') };
  }

  chunkAt(offset: number): Chunk {
    return this.list.chunkAt(offset);
  }

  edit(change: TextChange): void {
    this.detection = 'due';
    // Detection goes from a release to a better one, so between near equals it matters where it starts.
    if (this.rules.release !== this.candidates[0] && this.buffer.length <= SHORT_LENGTH) {
      this.detector = new Detector(this, this.misfits, this.candidates);
      this.list = this.start(this.candidates[0]);
      return;
    }
    this.detector.textChanged();
    this.list.edit(change);
    this.secondOpinion?.edit(change);
  }

  /** True when nothing is left. */
  workUntil(deadline: number): boolean {
    while (this.detection !== 'done') {
      if (!this.list.workUntil(deadline)) return false;
      if (this.candidates.length === 1) break;
      if (this.detection === 'due') this.detection = this.detector.choose();
      const { done, value: release } = this.detection.next();
      if (done && release === this.rules.release) this.detection = 'done';
      else if (done) {
        this.detection = 'due';
        this.list = this.start(release);
      } else if (now() > deadline) return false;
    }
    return this.secondOpinion?.workUntil(deadline) ?? true;
  }

  /** In text order. */
  problems(): PlacedProblem[] {
    const problems = this.problemsIn(this.list);
    if (!this.pin)
      return withReleaseHints(withRecentRulesAsWarnings(toleratingNewer(problems, this), this.misfits), this.misfits);
    if (!this.secondOpinion) return withReleaseHints(problems, this.misfits);
    const lineOf = ({ item }: PlacedProblem): number => this.buffer.positionAt(item.start).line;
    const errors = this.problemsIn(this.secondOpinion).filter(({ problem }) => problem.severity === 'error');
    const confirmed = new Set(errors.map(lineOf));
    return withReleaseHints(
      problems.filter((placed) => placed.problem.severity !== 'error' || confirmed.has(lineOf(placed))),
      this.misfits,
    );
  }

  private problemsIn({ chunks }: ChunkList): PlacedProblem[] {
    return chunks.flatMap((chunk) => placeProblems(chunk, this.buffer));
  }

  private start(release: number): ChunkList {
    const { rulesFor, ...surroundings } = this.options;
    const listFor = (each: number): ChunkList => new ChunkList({ ...surroundings, rules: rulesFor(each) });
    const other = this.pin && this.candidates.find((each) => each !== release);
    this.secondOpinion = other === undefined ? undefined : listFor(other);
    return listFor(release);
  }
}
