import { dialectOfChip, nearestChip } from '../targets/chips';
import { shorten } from '../text/printable';

const LONGEST_QUOTE = 60;

/** What is wrong with a chip that a comment or setting names. */
export function chipFault(name: string): string | undefined {
  if (dialectOfChip(name)) return undefined;
  const meant = nearestChip(name);
  const help = meant ? `did you mean '${meant}'?` : "chips have names such as 'gfx942' and 'sm_90'";
  return `unknown chip '${shorten(name, LONGEST_QUOTE)}'; ${help}`;
}
