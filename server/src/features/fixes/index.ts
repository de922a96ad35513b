/** The quick fixes for a range. Nothing is computed until an editor asks. */
import type { Analysis } from '../../analysis/analysis';
import type { OffsetRange } from '../../analysis/diagnostic';
import type { Fix, FixFamily } from './fix';
import { PIN_RELEASE } from './pin-release';
import { RESPELL } from './respell';
import { fixesFrom, sitesIn } from './sites';

/** In the order in which their fixes are offered. */
const FAMILIES: readonly FixFamily[] = [RESPELL, PIN_RELEASE];

/** A selection of a whole file must not give a menu of thousands. */
const MOST_DIAGNOSTICS = 50;

export function fixesIn(analysis: Analysis, range: OffsetRange): Fix[] {
  return sitesIn(analysis, range)
    .slice(0, MOST_DIAGNOSTICS)
    .flatMap((site) => FAMILIES.flatMap((family) => fixesFrom(family, site)));
}
