/** Corrects the type that an op writes for an operand to the type that the value has. */
import { Analysis } from '../../analysis/analysis';
import type { OffsetRange } from '../../analysis/diagnostic';
import { type AliasDefinition, AliasMention, type Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import { focusOf } from '../ranges';
import { applyEdits, type Edit, type FixFamily } from './fix';
import { matchesIn, replace } from './item-text';

/** Each place where the type is written costs a parse of the op. */
const MOST_PLACES = 32;

export const CORRECT_TYPE: FixFamily = {
  codes: ['use-type-mismatch'],
  changes({ analysis, item: op, problem }) {
    if (!(op instanceof Operation)) return [];
    const use = op.operands.find(
      (each) =>
        (each === problem?.at || each.value === problem?.at) && each.value && differ(each.type, each.value.type),
    );
    if (!use?.value) return [];
    // Where operands share one written type, correcting it for one must not make it wrong for another.
    const agrees = (trial: Operation | undefined): boolean =>
      trial?.operands.length === op.operands.length &&
      op.operands.every(
        ({ value, type }, index) =>
          !value ||
          (value !== use.value && differ(type, value.type)) ||
          !differ(trial.operands[index].type, value.type),
      );
    const text = printType(use.value.type);
    const edits = placesOf(analysis, op, use.type)
      .slice(0, MOST_PLACES)
      .map((place) => replace(place, text));
    const found = [...edits.map((edit) => [edit]), edits].find((each) => agrees(readAlone(analysis, op, each)));
    return found ? [{ title: `Write the type of '${use.name}' as '${text}'`, edits: found }] : [];
  },
};

/** The tree does not keep where a type is written, so its spelling and its aliases are searched for. */
function placesOf({ buffer }: Analysis, op: Operation, type: Type): OffsetRange[] {
  const characters = printType(type).match(/\S/g) ?? [];
  const spelling = characters.map((character) => character.replace(/\W/, '\\$&')).join('\\s*');
  const aliases = op.mentions.filter(
    (each) => each instanceof AliasMention && each.alias?.definitions[0]?.value === type,
  );
  return [
    ...matchesIn(buffer, op, new RegExp(`(?<![\\w%@^#!.$])${spelling}(?![\\w.<])`, 'g')),
    ...aliases.map(focusOf),
  ];
}

/** Parses the edited op with empty regions, after the aliases that it needs. */
function readAlone(analysis: Analysis, op: Operation, edits: readonly Edit[]): Operation | undefined {
  const { buffer, environment, release } = analysis;
  const { start } = op;
  const bodies = op.regions.filter(({ length }) => length > 0).map((region) => replace(region, '{}'));
  const isBare = !buffer.slice(op.focusStart, op.focusEnd).includes('.');
  const name = isBare && /^(?!std\.|builtin\.)/.test(op.name) ? [replace(focusOf(op), op.name)] : [];
  const moved = [...name, ...bodies, ...edits].map(({ start: from, end, text }) => ({
    start: from - start,
    end: end - start,
    text,
  }));
  const aliases = aliasesOf(op).map((alias) => buffer.slice(alias.start, alias.end));
  const text = [...aliases, applyEdits(buffer.slice(start, op.end), moved)].join('\n');
  const pinned = { ...environment, release: { value: release.release, origin: 'a fix' } };
  const { last } = new Analysis(text, pinned).finish().chunks[0].body;
  return last instanceof Operation && last.isParsed && last.name === op.name ? last : undefined;
}

function aliasesOf(op: Operation): AliasDefinition[] {
  const found = new Set<AliasDefinition>();
  const pending: Item[] = [op];
  for (const { mentions } of pending) {
    for (const mention of mentions) {
      const definition = mention instanceof AliasMention ? mention.alias?.definitions[0] : undefined;
      if (!definition || found.has(definition)) continue;
      found.add(definition);
      pending.push(definition);
    }
  }
  return [...found].sort((a, b) => a.start - b.start);
}
