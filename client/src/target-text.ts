/** The words for a document's targets. A module's target attribute wins over the chip that the user picked. */
import type { Status } from '../../shared/messages';

/** The status bar is narrow, and a lit test may try a dozen chips. */
const MOST_SHOWN = 3;

export function targetLabel({ target, moduleTargets }: Status): string {
  const picked = target && !moduleTargets?.coversAll ? [target.chip] : [];
  const names = [...new Set([...(moduleTargets?.names ?? []), ...picked])];
  const more = names.length > MOST_SHOWN ? ` +${names.length - MOST_SHOWN}` : '';
  return names.slice(0, MOST_SHOWN).join(', ') + more || 'auto target';
}

export function targetExplanation({ target, moduleTargets }: Status): string {
  const picked = target ? `${target.chip}, ${target.reason}` : 'any GPU';
  if (moduleTargets) return `${moduleTargets.names.join(', ')}, set by a target attribute; for other code, ${picked}`;
  return target ? picked : 'any GPU, since no target attribute or setting names a chip';
}
