/** The quick fixes for a range. Nothing is computed until an editor asks. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import { REPAIR_CHECK } from './check-lines';
import { REMOVE_CONSTANT_IF } from './constant-if';
import { EXPECT_ERROR } from './expect-error';
import type { Fix, FixFamily, FixSite } from './fix';
import { IGNORE_LINE } from './ignore-line';
import { ADOPT_USED_TYPE, INFER_TYPE } from './inferred-type';
import { INSERT_BARRIER } from './insert-barrier';
import { ADD_CONTAINER_MODULE, MARK_KERNEL } from './launch-marks';
import { ADD_ATTRIBUTE } from './missing-attribute';
import { ADD_KEYWORD, ADD_TYPES } from './missing-syntax';
import { NEAREST_CHIP } from './nearest-chip';
import { NEAREST_ALIAS, NEAREST_BLOCK, NEAREST_VALUE, NEAREST_WORD } from './nearest-name';
import { NEAREST_SYMBOL } from './nearest-symbol';
import { NEAREST_TYPE } from './nearest-type';
import { FOLD_OUT_OF_BOUNDS } from './out-of-bounds';
import { PIN_RELEASE } from './pin-release';
import { RENAME_ATTRIBUTE } from './rename-attribute';
import { RESPELL } from './respell';
import { CORRECT_RUN_LINE } from './run-line';
import { fixesFrom, sitesIn } from './sites';
import { ADD_TERMINATOR, SWAP_TERMINATOR } from './terminators';
import { CORRECT_TYPE } from './written-type';

/** In the order in which their fixes are offered. */
const FAMILIES: readonly FixFamily[] = [
  RESPELL,
  SWAP_TERMINATOR,
  NEAREST_WORD,
  NEAREST_TYPE,
  NEAREST_VALUE,
  NEAREST_BLOCK,
  NEAREST_ALIAS,
  NEAREST_SYMBOL,
  RENAME_ATTRIBUTE,
  NEAREST_CHIP,
  CORRECT_RUN_LINE,
  ADD_CONTAINER_MODULE,
  MARK_KERNEL,
  ADD_TERMINATOR,
  INFER_TYPE,
  CORRECT_TYPE,
  ADOPT_USED_TYPE,
  ADD_TYPES,
  ADD_KEYWORD,
  ADD_ATTRIBUTE,
  INSERT_BARRIER,
  REMOVE_CONSTANT_IF,
  FOLD_OUT_OF_BOUNDS,
  REPAIR_CHECK,
  PIN_RELEASE,
  EXPECT_ERROR,
  IGNORE_LINE,
];

/** A selection of a whole file must not give a menu of thousands. */
const MOST_DIAGNOSTICS = 50;

export function fixesIn(analysis: Analysis, range: OffsetRange): Fix[] {
  return sitesIn(analysis, range).slice(0, MOST_DIAGNOSTICS).flatMap(fixesAt);
}

function fixesAt(site: FixSite): Fix[] {
  const fixes: Fix[] = [];
  for (const family of FAMILIES) {
    for (const fix of fixesFrom(family, site)) {
      if (fixes.some(({ title }) => title === fix.title)) continue;
      fixes.push(fixes.length === 0 && !family.isWorkaround && !fix.isGuess ? { ...fix, isPreferred: true } : fix);
    }
  }
  return fixes;
}
