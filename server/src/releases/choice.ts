/** Which LLVM release a document is read as, and why. */
import { LLVM_MAIN } from '../dialects/llvm-main';
import { RELEASES } from '../ods/load';

export const NEWEST_RELEASE: number = Math.max(...RELEASES);

/** Every number in the range of the tables, also one that has none of its own. */
export const PINNABLE_RELEASES: readonly number[] = Array.from(
  { length: NEWEST_RELEASE - RELEASES[0] + 1 },
  (_, index) => RELEASES[0] + index,
);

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

export interface ReleaseChoice {
  readonly release: number;
  readonly isPinned: boolean;
  /** A phrase to follow "LLVM 15, ": `pinned by the comment on line 1`. */
  readonly reason: string;
}

/** The releases with tables that stand for a pinned one: itself, or else its neighbours, the newer first. */
export function standInsFor({ value: release, isUnfinished }: ReleasePin): number[] {
  if (release > NEWEST_RELEASE) return [LLVM_MAIN];
  if (RELEASES.includes(release) && !isUnfinished) return [release];
  return [RELEASES.find((each) => each >= release), RELEASES.findLast((each) => each < release)].filter(
    (each) => each !== undefined,
  );
}

/** `LLVM 21 and earlier`, `LLVM 15 to 17`, for releases in ascending order. */
export function describeReleases(releases: readonly number[]): string {
  const [first, last] = [releases[0], releases[releases.length - 1]];
  if (first === last) return `LLVM ${first}`;
  if (RELEASES.indexOf(last) - RELEASES.indexOf(first) >= releases.length) return `LLVM ${releases.join(', ')}`;
  if (last === NEWEST_RELEASE) return `LLVM ${first} and later`;
  return first === RELEASES[0] ? `LLVM ${last} and earlier` : `LLVM ${first} to ${last}`;
}
