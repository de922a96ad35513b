/** Fixes that come from migrating the text, from an older release to the document's own. */
import type { OffsetRange } from '../../analysis/diagnostic';
import { ownStretches } from '../../analysis/written-tokens';
import type { Analysis } from '../../document/analysis';
import type { Item } from '../../ir/item';
import { detectedRelease, type Migration, migrate } from '../migration/engine';
import type { Change, Edit } from './fix';

/** A migration reads the text once for each release on the way, which is too slow for a menu past this length. */
const LONGEST_MIGRATED_UNASKED = 1 << 16;

const known = new WeakMap<Analysis, { revision: number; byRelease: Map<number, Migration> }>();

function migrationFrom(from: number, analysis: Analysis): Migration {
  const { revision, buffer, release, environment } = analysis;
  let entry = known.get(analysis);
  if (entry?.revision !== revision) entry = { revision, byRelease: new Map() };
  const migration = entry.byRelease.get(from) ?? migrate(buffer.slice(), from, release.release, environment);
  entry.byRelease.set(from, migration);
  known.set(analysis, entry);
  return migration;
}

const touches = (ranges: readonly OffsetRange[], other: OffsetRange): boolean =>
  ranges.some(({ start, end }) => other.start <= end && start <= other.end);

export function migrateItem(analysis: Analysis, item: Item): Change[] {
  const { buffer, release } = analysis;
  if (buffer.length > LONGEST_MIGRATED_UNASKED) return [];
  const from = analysis.releasesThatRead(item).findLast((each) => each < release.release);
  if (from === undefined) return [];
  const { edits: all, left, linked } = migrationFrom(from, analysis);
  const stretches = ownStretches(item);
  const edits = all().filter((edit) => touches(stretches, edit));
  const isTaken = (place: OffsetRange): boolean => touches(edits, place);
  // A step that reaches other ops may need their steps too, so only the whole migration is sure to hold together.
  if (linked.some((places) => places.some(isTaken) && !places.every(isTaken)))
    return left.length === 0 ? [{ title: `Migrate the file from LLVM ${from}`, edits: all() }] : [];
  const lines = stretches.map(({ start, end }) => [buffer.lineAt(start) + 1, buffer.lineAt(end) + 1]);
  const isLeft = left.some(({ oldLine }) => lines.some(([first, last]) => first <= oldLine && oldLine <= last));
  return edits.length === 0 || isLeft ? [] : [{ title: `Migrate this from LLVM ${from}`, edits }];
}

/** Undefined unless the text is of one older release, and nothing of it is left. */
export function migrateOlderFile(analysis: Analysis): Edit[] | undefined {
  const from = detectedRelease(analysis);
  const migration = from < analysis.release.release ? migrationFrom(from, analysis) : undefined;
  const edits = migration?.left.length === 0 ? migration.edits() : [];
  return edits.length > 0 ? edits : undefined;
}
