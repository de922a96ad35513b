/** Adds an attribute that an op requires, with each case of its enum or a plain value to start from. */
import { dialectOf } from '../../ir/dialect-name';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import type { Problem } from '../../ir/problem';
import type { OpAttributeSpec } from '../../ods/schema';
import type { Edit, FixFamily, FixSite } from './fix';
import { insert, matchesIn } from './item-text';
import { ownErrorsOf, readEdited } from './trial';

/** Each costs a trial or two. */
const MOST_VALUES = 16;
const MOST_PLACES = 8;
const PLAIN_VALUES = [
  '""',
  '[]',
  '[1]',
  'array<i64>',
  'array<i32>',
  'false',
  '0',
  '@name',
  'i32',
  'affine_map<() -> ()>',
];

export const ADD_ATTRIBUTE: FixFamily = {
  codes: ['invalid-attribute'],
  changes(site) {
    const { analysis, item: op, problem } = site;
    const name = problem?.missingAttribute;
    if (!name || !(op instanceof Operation)) return [];
    const table = analysis.rules.table(dialectOf(op.name));
    const spec = table?.op(op.name)?.attributes.find((each) => each.name === name);
    if (!spec) return [];
    const read = (edit: Edit): Operation | undefined => {
      const edited = readEdited(analysis, op, [edit]);
      return edited instanceof Operation && edited.isParsed && edited.attribute(name) ? edited : undefined;
    };
    const attempt = (value: string): { title: string; edit: Edit; errors: Problem[] }[] => {
      const entry = `${name} = ${value}`;
      for (const edit of placesFor(site, op, entry, table?.usesProperties)) {
        const edited = read(edit);
        // Other attributes may be missing too, and each has its own fix.
        if (edited)
          return [
            { title: `Add '${entry}'`, edit, errors: ownErrorsOf(edited).filter((each) => !each.missingAttribute) },
          ];
      }
      return [];
    };
    return valuesFor(spec, op).flatMap((spellings) => {
      const tried = spellings.flatMap(attempt);
      const best =
        tried.find(({ errors }) => errors.length === 0) ??
        tried.find(({ errors }) => errors.every(({ code }) => code !== 'invalid-attribute'));
      return best ? { title: best.title, edits: [best.edit], isGuess: true } : [];
    });
  },
};

/** Each value in the spellings that it may have. */
function valuesFor(
  { enum: cases, definition, valueType, storage }: OpAttributeSpec,
  { results }: Operation,
): string[][] {
  const type = valueType ?? (results[0] && printType(results[0].type));
  const typed = type && type !== 'none' ? ` : ${type}` : '';
  if (!cases) return [[...(typed ? [`0${typed}`, `0.0${typed}`] : []), ...PLAIN_VALUES]];
  return cases.cases.slice(0, MOST_VALUES).map(({ keyword, value }) => {
    if (!definition) return [storage === 'string' ? `"${keyword}"` : `${value}${typed}`];
    const dialect = dialectOf(definition);
    return [`#${definition}<${keyword}>`, `#${dialect}<${definition.slice(dialect.length + 1)} ${keyword}>`];
  });
}

/** In a dictionary that the op has, or else in a new one. The parser decides which of them is right. */
function placesFor({ analysis: { buffer } }: FixSite, op: Operation, entry: string, usesProperties = false): Edit[] {
  const first = (pattern: RegExp): ReturnType<typeof matchesIn> => matchesIn(buffer, op, pattern).slice(0, MOST_PLACES);
  const isProperty = op.form === 'generic' && usesProperties;
  return [
    ...first(/\{(\s*\})?/g).map(({ start, groups }) => insert(start + 1, groups[1] ? entry : `${entry}, `)),
    ...(isProperty ? first(/[)\]]/g).map(({ end }) => insert(end, ` <{${entry}}>`)) : []),
    ...first(/(?<!\s)\s*:/g).map(({ start }) => insert(start, ` {${entry}}`)),
    insert(op.end, ` {${entry}}`),
    insert(op.focusEnd, ` {${entry}}`),
  ];
}
