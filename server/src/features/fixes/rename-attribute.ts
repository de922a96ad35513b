/** Gives a misspelt attribute the name that its op reads. */

import { ownStretches, tokensIn, type WrittenToken } from '../../analysis/written-tokens';
import { misspellingsOf, misspeltAttribute } from '../../hazards/misspelt-attribute';
import { Operation } from '../../ir/operation';
import type { FixFamily } from './fix';
import { tryEdits } from './trial';

export const RENAME_ATTRIBUTE: FixFamily = {
  codes: [misspeltAttribute.code],
  changes({ analysis, item, problem }) {
    const { buffer } = analysis;
    if (!(item instanceof Operation)) return [];
    const misspelling = misspellingsOf(item).find(({ written }) => written === problem?.written);
    if (!misspelling) return [];
    const { written, meant } = misspelling;
    const keys = ownStretches(item).flatMap((stretch) => keyOffsets([...tokensIn(buffer, stretch)], written));
    if (keys.length !== 1) return [];
    const edits = [{ start: keys[0], end: keys[0] + written.length, text: meant }];
    return tryEdits(analysis, item, edits) ? [{ title: `Replace '${written}' with '${meant}'`, edits }] : [];
  },
};

/** Where the name follows a `{` or a comma, without any quotes. */
function keyOffsets(tokens: readonly WrittenToken[], name: string): number[] {
  return tokens
    .filter(
      ({ text }, index) => (text === name || text === `"${name}"`) && ['{', ','].includes(tokens[index - 1]?.kind),
    )
    .map(({ kind, start }) => start + Number(kind === 'string'));
}
