/** What to show beside the candidate that is selected. */
import { dialectOf } from '../../ir/dialect-name';
import type { Rules } from '../../semantics/rules';
import { code, type Paragraph, sentence } from '../prose';
import { descriptionOf } from '../reference';
import { describeDefinition, descriptionOf as importedDescription } from '../reference/imported-descriptions';
import { opSnippet } from './op-snippet';

/** `entry` is that of a `Candidate`. */
export function documentationOf(rules: Rules, entry: string): Paragraph[] {
  const description = descriptionOf(rules, entry);
  const ours = description ? [sentence(description)] : [];
  const [sigil, name] = [entry[0], entry.slice(1)];
  if (sigil === '!' || sigil === '#') {
    const spec = rules.table(dialectOf(name))?.[sigil === '!' ? 'type' : 'attribute'](name);
    const range = { start: 0, end: 0 };
    return [...(spec?.summary ? [] : ours), ...(spec ? describeDefinition({ sigil, spec, range }) : [])];
  }
  const spec = rules.op(entry)?.spec;
  if (!spec) return [];
  const syntax = opSnippet(rules, entry);
  const form = (syntax?.isGeneric ? `"${entry}"` : entry) + (syntax?.plain ?? '');
  return [...ours, code(form), ...importedDescription(spec)];
}
