/**
 * Reads deeply nested regions without recursion, which leaves the call stack to the types in them. An op that comes to
 * a region is abandoned, the region is read, and the op is parsed again and handed it.
 */
import type { Item } from '../ir/item';
import type { Region } from '../ir/region';
import type { Lexer, Mark } from './lexer';

/** Thrown through an op's parser, with the lexer just inside the region. */
export class Descent {
  constructor(readonly region: Region) {}
}

export interface RegionReader {
  /** Reads the region's next item; undefined at its end. */
  nextItem(region: Region, previous: Item | undefined): Item | undefined;
  close(region: Region, items: readonly Item[]): void;
}

interface Place {
  readonly mark: Mark;
  readonly reach: number;
}

interface Level {
  readonly region: Region;
  readonly items: Item[];
  /** The regions of the item being read that are done, each with the place after it. */
  finished: (Place & { readonly region: Region })[];
  itemStart: Place;
}

export class DeepRegions {
  private readonly levels: Level[] = [];
  private handedOver = 0;

  constructor(
    private readonly lexer: Lexer,
    private readonly reader: RegionReader,
  ) {}

  /** How many regions are open here. */
  get depth(): number {
    return this.levels.length;
  }

  /** Reads and closes a region whose `{` has been consumed. */
  read(outermost: Region): void {
    const { levels, reader } = this;
    this.open(outermost);
    for (let level = levels.at(-1); level; level = levels.at(-1)) {
      if (this.step(level)) continue;
      const { region, items } = level;
      reader.close(region, items);
      levels.pop();
      const outer = levels.at(-1);
      if (!outer) return;
      outer.finished.push({ region, ...this.place() });
      this.goTo(outer.itemStart);
    }
  }

  /** Consumes the op's next region, if an earlier attempt at the op came to it. */
  takeFinished(): Region | undefined {
    const next = this.levels.at(-1)?.finished[this.handedOver++];
    if (next) this.goTo(next);
    return next?.region;
  }

  /** False at the region's end. */
  private step(level: Level): boolean {
    level.itemStart = this.place();
    this.handedOver = 0;
    try {
      const item = this.reader.nextItem(level.region, level.items.at(-1));
      if (!item) return false;
      level.items.push(item);
      level.finished = [];
    } catch (thrown) {
      if (!(thrown instanceof Descent)) throw thrown;
      this.open(thrown.region);
    }
    return true;
  }

  private open(region: Region): void {
    this.levels.push({ region, items: [], finished: [], itemStart: this.place() });
  }

  private place(): Place {
    return { mark: this.lexer.mark(), reach: this.lexer.reach };
  }

  private goTo({ mark, reach }: Place): void {
    this.lexer.rewind(mark);
    this.lexer.reach = reach;
  }
}
