/** Rewrites another release's syntax as the document's release spells it. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { Analysis } from '../../document/analysis';
import { SPELLING_CODES } from '../../releases/hints';
import { EditSet } from '../migration/draft';
import { applyEdits, type Edit, type FixFamily } from './fix';
import { migrateItem, migrateOlderFile } from './migrated';
import { fixesFrom, sitesIn } from './sites';
import { respellAddressSpaces } from './spellings/address-spaces';
import { removeModuleEnd, respellDimension, respellShuffle } from './spellings/gpu-forms';
import { respellSegmentSizes, respellTypeAlias } from './spellings/language';
import { respellMatrixShape } from './spellings/matrix-shapes';
import { respellOpName } from './spellings/op-names';
import type { Respelling } from './spellings/respelling';

const RESPELLINGS: readonly Respelling[] = [
  respellOpName,
  respellDimension,
  respellShuffle,
  removeModuleEnd,
  respellMatrixShape,
  respellAddressSpaces,
  respellSegmentSizes,
  respellTypeAlias,
];

/** Errors inside an op show only once it parses, so each level of misspelt ops takes a round. */
const MOST_ROUNDS = 8;

export const RESPELL: FixFamily = {
  codes: SPELLING_CODES,
  changes({ analysis, item }) {
    const found = item ? RESPELLINGS.flatMap((respell) => respell(item, analysis) ?? []) : [];
    // An item has one diagnostic however many of its parts are misspelt, so it gets one fix.
    const title = found.map(({ title }) => title).join('; ');
    if (found.length > 0) return [{ title, edits: found.flatMap(({ edits }) => edits) }];
    return (item && migrateItem(analysis, item)) ?? [];
  },
};

export function canRespell(analysis: Analysis, range: OffsetRange): boolean {
  return sitesIn(analysis, range).some((site) => fixesFrom(RESPELL, site).length > 0);
}

/** Migrates a text of one older release. Any other is respelled in rounds, into one edit. */
export function respellFile(analysis: Analysis): Edit[] {
  const migrated = migrateOlderFile(analysis);
  if (migrated) return migrated;
  const { environment, buffer } = analysis;
  const pinned = { ...environment, release: { value: analysis.release.release, origin: 'a fix' } };
  let text = buffer.slice();
  let keptBefore = text.length;
  let keptAfter = text.length;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const edits = respellingsIn(round === 0 ? analysis : new Analysis(text, pinned).finish());
    if (edits.length === 0 && round === 0) return [];
    if (edits.length === 0) break;
    for (const { start, end } of edits) {
      keptBefore = Math.min(keptBefore, start);
      keptAfter = Math.min(keptAfter, text.length - end);
    }
    text = applyEdits(text, edits);
  }
  return [{ start: keptBefore, end: buffer.length - keptAfter, text: text.slice(keptBefore, text.length - keptAfter) }];
}

function respellingsIn(analysis: Analysis): Edit[] {
  const sites = sitesIn(analysis, { start: 0, end: analysis.buffer.length });
  const byItem = new Map(sites.flatMap((site) => fixesFrom(RESPELL, site).map(({ edits }) => [site.item, edits])));
  const edits = new EditSet(analysis.buffer.length);
  // Several items may offer the same edit.
  const added = new Set<string>();
  const keyOf = ({ start, end, text }: Edit): string => `${start} ${end} ${text}`;
  for (const each of byItem.values())
    if (edits.add(each.filter((edit) => !added.has(keyOf(edit))))) for (const edit of each) added.add(keyOf(edit));
  return edits.edits;
}
