/** The summary and description that the user's own TableGen gives a definition. */
import type { Documented } from '../../ods/schema';
import { shorten } from '../../text/printable';
import { code, type Paragraph, sentence } from '../prose';
import type { NamedDefinition } from './table-entries';

const LONGEST_DESCRIPTION = 4000;

export function describeDefinition({ sigil, spec }: NamedDefinition): Paragraph[] {
  const entries = spec.parameters.map(({ name, optional, typeName, value }) => {
    const allowed = value.kind === 'enum' ? value.enum.cases.map(({ keyword }) => keyword).join(' | ') : typeName;
    return { term: name, text: (optional ? 'optional ' : '') + allowed };
  });
  const parameters: Paragraph[] = entries.length > 0 ? [{ kind: 'list', title: 'Parameters', entries }] : [];
  return [code(sigil + spec.name), ...summaryOf(spec), ...parameters, ...descriptionOf(spec)];
}

export const summaryOf = ({ summary }: Documented): Paragraph[] => (summary ? [sentence(summary)] : []);

/** Its paragraphs and fenced examples. Other Markdown stays text, so that a table cannot bring links or images. */
export function descriptionOf({ description = '' }: Documented): Paragraph[] {
  return shorten(description, LONGEST_DESCRIPTION)
    .split(/^[ \t]*```.*$/m)
    .flatMap((part, index) => (index % 2 === 1 ? [code(dedent(part))] : sentencesOf(part)));
}

function sentencesOf(prose: string): Paragraph[] {
  const paragraphs = prose.split(/\n\s*\n|\n(?=\s*[-*] )/).map((text) => text.replace(/\s+/g, ' ').trim());
  return paragraphs.filter((text) => text !== '').map(sentence);
}

function dedent(text: string): string {
  const lines = text.split(/\r?\n/);
  const indent = Math.min(...lines.filter((line) => line.trim() !== '').map((line) => line.search(/\S/)));
  return lines
    .map((line) => line.slice(indent))
    .join('\n')
    .replace(/^\n+|\s+$/g, '');
}
