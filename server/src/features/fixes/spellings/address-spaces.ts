/** Numbers for the address spaces, in a release that has no names for them. */
import type { Rules } from '../../../semantics/rules';
import { matchesIn, replace } from '../item-text';
import type { Respelling } from './respelling';

export const SPACE_NUMBERS: Readonly<Record<string, number>> = { global: 1, workgroup: 3, private: 5 };

const NAMED_SPACE = /#gpu\.address_space<\s*(global|workgroup|private)\s*>/g;

export const namesAddressSpaces = (rules: Rules): boolean =>
  rules.table('gpu')?.attribute('gpu.address_space') !== undefined;

export const respellAddressSpaces: Respelling = (item, { buffer, rules }) => {
  const matches = namesAddressSpaces(rules) ? [] : matchesIn(buffer, item, NAMED_SPACE);
  const edits = matches.map((match) => replace(match, String(SPACE_NUMBERS[match.groups[1]])));
  return edits.length > 0 ? { title: 'Write address spaces as numbers', edits } : undefined;
};
