/**
 * Main is moving inherent attributes out of the attribute dictionary, dialect by dialect, into clauses in its place:
 * `leadDimension 32`, `alignment = 16`, `bypassL1`. Every op may be next, so each takes all of these spellings.
 */
import type { OpAttributeSpec, OpSpec } from '../../ods/schema';
import type { OpDraft } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

const DICTIONARY = /attr-dict(?!-)/;

export function withAttributeClauses(spec: OpSpec): OpSpec {
  const { assemblyFormat } = spec;
  if (assemblyFormat === undefined) return spec;
  const words = new Set(assemblyFormat.match(/\w+/g));
  const clauses = spec.attributes.filter(({ name }) => !words.has(name)).map(clauseOf);
  if (clauses.length === 0) return spec;
  return {
    ...spec,
    assemblyFormat: assemblyFormat.replace(DICTIONARY, () => `oilist(${clauses.join(' | ')}) attr-dict`),
  };
}

export function registerAttributeClauses(dialect: DialectBuilder): void {
  const inParentheses = new WeakSet<OpDraft>();
  dialect.directive('ValueOpener', (parser) => {
    if (parser.accept('(')) inParentheses.add(parser.draft);
    else parser.accept('=');
  });
  dialect.directive('ValueCloser', (parser) => {
    if (inParentheses.delete(parser.draft)) parser.expect(')');
    parser.accept(',');
  });
}

function clauseOf({ name, syntax, property }: OpAttributeSpec): string {
  const isFlag = syntax === 'unit' || property?.value.kind === 'unit';
  const value = `custom<ValueOpener>("(") $${name} custom<ValueCloser>(")")`;
  return `\`${name}\` ${isFlag ? `$${name}` : value}`;
}
