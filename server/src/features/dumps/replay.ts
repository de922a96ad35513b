/**
 * Follows each module and function through one input's dumps. Read forwards, the state that a dump replaces is what an
 * `after` pass started from. Read backwards, it is what a `before` pass made.
 */

import type { TextBuffer } from '../../text/text-buffer';
import type { Steps } from '../steps';
import { countKeys, countSteps, type Dump, increment, type StepCounts } from './inputs';
import { likeness, type Print, withChildren } from './prints';

/** One op of the IR, through all its prints. */
interface Track {
  readonly prints: Print[];
  children: Track[];
}

export interface Step {
  /** The op's state up to this print, with each function in it as last seen. */
  readonly replaced: Print | undefined;
  /** All prints of the op, in the order read. */
  readonly prints: readonly Print[];
}

/** Threads take ops in order, so a dump is of one of the first that still wait for its pass. */
const MOST_CANDIDATES = 64;
/** Below this, a print is rather of a namesake that was not seen yet. */
const SAME_OP_LIKENESS = 0.4;

export class Replay {
  readonly steps = new Map<Print, Step>();
  private root: Track | undefined;
  private tracks = new Map<string, Set<Track>>();
  /** Those that were printed before any module around them. */
  private strays = new Map<string, Track[]>();

  constructor(private readonly buffer: TextBuffer) {}

  /** `start` and `end` are the modules known to lie before and after the dumps. */
  *read(dumps: readonly Dump[], start: readonly Print[], end: readonly Print[]): Steps<this> {
    for (const print of start) this.root = this.record(undefined, print);
    let parts: Dump[] = [];
    for (const dump of dumps) {
      if (dump.isWhole) {
        yield* this.readParts(parts, [dump.print]);
        parts = [];
        this.tracks = new Map();
        this.root = this.record(this.root, dump.print);
        this.strays.clear();
        yield;
      } else parts.push(dump);
    }
    yield* this.readParts(parts, end);
    return this;
  }

  private *readParts(dumps: readonly Dump[], next: readonly Print[]): Steps {
    if (dumps.length === 0) return;
    const totals = countSteps(dumps);
    const expected = countKeys(next);
    const done = new Map<Track, Map<string, number>>();
    for (const dump of dumps) {
      const { print, step } = dump;
      const found = this.trackFor(dump, totals, expected.get(print.key), done);
      const track = this.record(found ?? { prints: [], children: [] }, print);
      if (!found) this.strays.set(print.key, [...(this.strays.get(print.key) ?? []), track]);
      const steps = done.get(track) ?? new Map<string, number>();
      done.set(track, steps);
      increment(steps, step);
      yield;
    }
  }

  /** A header does not say which module its function is in. Namesakes each go through the same passes. */
  private trackFor(
    { print, step }: Dump,
    totals: StepCounts,
    expected: number | undefined,
    done: ReadonlyMap<Track, ReadonlyMap<string, number>>,
  ): Track | undefined {
    const namesakes = this.tracks.get(print.key) ?? new Set<Track>();
    const steps = totals.get(print.key);
    const count = this.root ? namesakes.size : Math.max(namesakes.size, expected ?? 0);
    const mayBeNew = !this.root && (expected === undefined || namesakes.size < expected);
    const isFirstStep = steps?.keys().next().value === step;
    if (namesakes.size === 1 && !mayBeNew) return [...namesakes][0];
    const share = Math.ceil((steps?.get(step) ?? 0) / count);
    let best: Track | undefined;
    let bestScore = mayBeNew && isFirstStep ? SAME_OP_LIKENESS : -1;
    let tried = 0;
    for (const track of namesakes) {
      if ((done.get(track)?.get(step) ?? 0) >= share) continue;
      const score = likeness(track.prints[track.prints.length - 1], print, this.buffer);
      if (score > bestScore) [best, bestScore] = [track, score];
      if (score === 1 || ++tried === MOST_CANDIDATES) break;
    }
    return best;
  }

  private record(old: Track | undefined, print: Print): Track {
    const track = old ?? this.takeStray(print) ?? { prints: [], children: [] };
    const replaced = track.prints.length > 0 ? stateOf(track) : undefined;
    this.steps.set(print, { replaced, prints: track.prints });
    track.prints.push(print);
    this.tracks.set(print.key, (this.tracks.get(print.key) ?? new Set<Track>()).add(track));
    // By symbol alone, since lowering changes a function's op.
    const bySymbol = new Map<string | undefined, Track[]>();
    for (const [index, child] of track.children.entries()) {
      const symbol = replaced?.inner[index].symbolName;
      bySymbol.set(symbol, [...(bySymbol.get(symbol) ?? []), child]);
    }
    track.children = print.children.map((child) => this.record(bySymbol.get(child.op.symbolName)?.shift(), child));
    for (const gone of [...bySymbol.values()].flat()) this.forget(gone);
    return track;
  }

  private takeStray(print: Print): Track | undefined {
    const strays = this.strays.get(print.key) ?? [];
    const same = strays.findIndex(({ prints }) => prints.at(-1)?.hash === print.hash);
    return strays.splice(Math.max(0, same), 1)[0];
  }

  private forget(track: Track): void {
    this.tracks.get(track.prints[track.prints.length - 1].key)?.delete(track);
    for (const child of track.children) this.forget(child);
  }
}

function stateOf({ prints, children }: Track): Print {
  const last = prints[prints.length - 1];
  return children.length > 0 ? withChildren(last, children.map(stateOf)) : last;
}
