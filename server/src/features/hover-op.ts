/** What to show for an op's name: its types here, and what its table entry allows. */
import type { Operation } from '../ir/operation';
import { printType } from '../ir/print';
import { functionType, UNKNOWN } from '../ir/types';
import type { OpAttributeSpec, ValueSpec } from '../ods/schema';
import type { Rules } from '../semantics/rules';
import { shorten } from '../text/printable';
import { descriptionOf, summaryOf } from './documentation';
import { code, type ListEntry, type Paragraph, sentence } from './prose';

/** Some constraints list dozens of types. */
const LONGEST_CONSTRAINT = 200;

export function describeOp(rules: Rules, op: Operation): Paragraph[] {
  const spec = rules.op(op.name)?.spec;
  if (!spec) return [code(withTypes(op)), sentence(`No definition of this op is known for LLVM ${rules.release}.`)];
  return [
    code(withTypes(op)),
    ...summaryOf(spec),
    ...list('Operands', spec.operands.map(valueEntry)),
    ...list('Results', spec.results.map(valueEntry)),
    ...list('Attributes', spec.attributes.map(attributeEntry)),
    ...descriptionOf(spec),
  ];
}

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
