/** A text on its way through the releases, which remembers where each of its parts came from. */
import { applyEdits, type Edit } from '../fixes/fix';

export class Draft {
  /** The edits of each round, in text order, with where each starts in the round's result. */
  private readonly rounds: (Edit & { readonly newStart: number })[][] = [];
  private readonly lineBreak: string;

  constructor(public text: string) {
    this.lineBreak = /\r?\n/.exec(text)?.[0] ?? '\n';
  }

  get round(): number {
    return this.rounds.length;
  }

  apply(edits: readonly Edit[]): void {
    if (edits.length === 0) return;
    let shift = 0;
    const round = edits
      .toSorted((a, b) => a.start - b.start || a.end - b.end)
      .map(({ start, end, text: given }) => {
        const text = given.replace(/\r?\n/g, this.lineBreak);
        const newStart = start + shift;
        shift += text.length - (end - start);
        return { start, end, text, newStart };
      });
    this.text = applyEdits(this.text, round);
    this.rounds.push(round);
  }

  /** All rounds as one list of edits to the first text. */
  edits(): Edit[] {
    const ranges = this.rounds
      .flatMap((edits, round) =>
        edits.map(({ start, end }) => ({ start: this.back(round, start, 'start'), end: this.back(round, end, 'end') })),
      )
      .sort((a, b) => a.start - b.start);
    const merged: { start: number; end: number }[] = [];
    for (const range of ranges) {
      const last = merged.at(-1);
      if (last && range.start <= last.end) last.end = Math.max(last.end, range.end);
      else merged.push(range);
    }
    // The characters on both sides of a merged range were never edited.
    return merged.map(({ start, end }) => {
      const from = start === 0 ? 0 : this.offsetSince(0, start - 1) + 1;
      return { start, end, text: this.text.slice(from, this.offsetSince(0, end)) };
    });
  }

  /** Where an offset of the text was before a round. New text counts as the start of what it replaced. */
  offsetBefore(round: number, offset: number): number {
    return this.back(this.round, offset, 'start', round);
  }

  /** Where an offset of the text before a round was in the first text. */
  firstOffset(round: number, offset: number): number {
    return this.back(round, offset, 'start');
  }

  private back(fromRound: number, offset: number, side: 'start' | 'end', toRound = 0): number {
    return this.rounds.slice(toRound, fromRound).reduceRight((at, edits) => {
      const edit = edits[countUpTo(edits, ({ newStart }) => newStart <= at) - 1];
      if (!edit) return at;
      const past = at - edit.newStart - edit.text.length;
      return past < 0 ? edit[side] : edit.end + past;
    }, offset);
  }

  /** Where an offset of the text before a round is now. */
  offsetSince(round: number, offset: number): number {
    return this.rounds.slice(round).reduce((at, edits) => {
      const edit = edits[countUpTo(edits, ({ start }) => start <= at) - 1];
      if (!edit) return at;
      return at < edit.end ? edit.newStart : edit.newStart + edit.text.length + at - edit.end;
    }, offset);
  }
}

/** How many elements hold, where those that do come first. */
function countUpTo<T>(list: readonly T[], holds: (element: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Edits that do not overlap. */
export class EditSet {
  readonly edits: Edit[] = [];
  /** Odd places are characters, and even ones the gaps between them. */
  private readonly taken: Uint8Array;

  constructor(length: number) {
    this.taken = new Uint8Array(2 * length + 2);
  }

  /** Adds all of them or, where one overlaps an earlier edit, none. */
  add(edits: readonly Edit[]): boolean {
    const inside = ({ start, end }: Edit): Uint8Array => this.taken.subarray(2 * start + 1, 2 * end);
    const collides = (edit: Edit): boolean =>
      edit.start === edit.end ? this.taken[2 * edit.start] === REPLACED : inside(edit).some(Boolean);
    if (edits.some(collides)) return false;
    for (const edit of edits) {
      if (edit.start === edit.end) this.taken[2 * edit.start] ||= INSERTED;
      else inside(edit).fill(REPLACED);
      this.edits.push(edit);
    }
    return true;
  }
}

const INSERTED = 1;
const REPLACED = 2;
