/** Gives a misspelt attribute the name that its op reads. */
import { misspellingsOf, misspeltAttribute } from '../../hazards/misspelt-attribute';
import { Operation } from '../../ir/operation';
import type { FixFamily } from './fix';
import { tryEdits } from './trial';

/** Comments, and the strings and words that may be keys of a dictionary. */
const TOKENS = /\/\/.*|"(?:[^"\\\r\n]|\\.)*"|[\w$.]+|\S/g;

export const RENAME_ATTRIBUTE: FixFamily = {
  codes: [misspeltAttribute.code],
  changes({ analysis, item, problem }) {
    const { buffer } = analysis;
    if (!(item instanceof Operation)) return [];
    const misspelling = misspellingsOf(item).find(({ written }) => written === problem?.written);
    if (!misspelling) return [];
    const { written, meant } = misspelling;
    const regions = item.regions.filter(({ length }) => length > 0).sort((a, b) => a.start - b.start);
    const keys = [item.start, ...regions.map(({ end }) => end)].flatMap((from, index) =>
      keyOffsets(buffer.slice(from, regions[index]?.start ?? item.end), written).map((offset) => from + offset),
    );
    if (keys.length !== 1) return [];
    const edits = [{ start: keys[0], end: keys[0] + written.length, text: meant }];
    return tryEdits(analysis, item, edits) ? [{ title: `Replace '${written}' with '${meant}'`, edits }] : [];
  },
};

/** Where the name follows a `{` or a comma, without any quotes. */
function keyOffsets(text: string, name: string): number[] {
  const tokens = [...text.matchAll(TOKENS)].filter(([token]) => !token.startsWith('//'));
  return tokens
    .filter(
      ([token], index) => (token === name || token === `"${name}"`) && ['{', ','].includes(tokens[index - 1]?.[0]),
    )
    .map((match) => match.index + Number(match[0] !== name));
}
