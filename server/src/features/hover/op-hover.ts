/** What to show for the name of a dialect's op, type or attribute: our reference entry, or else its table entry. */
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { functionType, UNKNOWN } from '../../ir/types';
import type { OpAttributeSpec, ValueSpec } from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import { shorten } from '../../text/printable';
import { code, type ListEntry, type Paragraph, sentence } from '../prose';
import { entryOf } from '../reference';
import { definitionSyntax } from '../reference/definition-syntax';
import { exampleOf } from '../reference/examples';
import { describeDefinition, descriptionOf, summaryOf } from '../reference/imported-descriptions';
import { opSyntax } from '../reference/op-syntax';
import type { DialectName } from '../reference/table-entries';

/** Some constraints list dozens of types. */
const LONGEST_CONSTRAINT = 200;

export function describeOp(rules: Rules, op: Operation): Paragraph[] {
  const spec = rules.op(op.name)?.spec;
  if (!spec) return [code(withTypes(op)), sentence(`No definition of this op is known for LLVM ${rules.release}.`)];
  return [
    code(withTypes(op)),
    ...(reference(rules, op.name, () => opSyntax(rules, op.name)) ?? summaryOf(spec)),
    ...list('Operands', spec.operands.map(valueEntry)),
    ...list('Results', spec.results.map(valueEntry)),
    ...list('Attributes', spec.attributes.map(attributeEntry)),
    ...descriptionOf(spec),
  ];
}

/** Nothing for a name that the release does not have. */
export function describeDialectName(rules: Rules, { range, sigil, dialect, name }: DialectName): Paragraph[] {
  const spec = rules.table(dialect)?.[sigil === '!' ? 'type' : 'attribute'](name);
  const entry = reference(rules, sigil + name, () => definitionSyntax(sigil + name, spec));
  // A type that no table defines is in this release if its example is.
  if (!spec) return entry && exampleOf(rules, sigil + name) ? [code(sigil + name), ...entry] : [];
  const [title, ...parameters] = describeDefinition({ range, sigil, spec });
  return [title, ...(entry ?? []), ...parameters];
}

function reference(rules: Rules, name: string, syntax: () => string | undefined): Paragraph[] | undefined {
  const entry = entryOf(rules, name);
  if (!entry) return undefined;
  return [
    sentence(entry.description),
    ...titled('Syntax:', syntax()),
    ...titled('Example:', exampleOf(rules, name)?.text),
  ];
}

const titled = (title: string, text: string | undefined): Paragraph[] => (text ? [sentence(title), code(text)] : []);

function withTypes(op: Operation): string {
  const [inputs, results] = [op.operands, op.results].map((values) => values.map(({ type }) => type));
  const types = [...inputs, ...results];
  if (!op.isParsed || types.length === 0 || types.includes(UNKNOWN)) return op.name;
  return `${op.name} : ${printType(functionType(inputs, results))}`;
}

function list(title: string, entries: readonly ListEntry[]): Paragraph[] {
  return entries.length > 0 ? [{ kind: 'list', title, entries }] : [];
}

/** The summary of a variadic group already says that it is one. */
function valueEntry({ name, arity, constraint }: ValueSpec, index: number): ListEntry {
  return entry(name || `#${index}`, arity === 'optional', constraint.summary);
}

function attributeEntry({ name, optional, constraint, enum: choices }: OpAttributeSpec): ListEntry {
  const allowed = choices ? choices.cases.map(({ keyword }) => keyword).join(' | ') : constraint.summary;
  return entry(name, optional === true, allowed);
}

function entry(term: string, isOptional: boolean, allowed: string): ListEntry {
  return { term, text: (isOptional ? 'optional ' : '') + shorten(allowed, LONGEST_CONSTRAINT) };
}
