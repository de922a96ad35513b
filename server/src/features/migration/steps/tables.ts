/** The steps that follow from two releases' tables: segment sizes, and attributes that are stored in another way. */
import { integersOf } from '../../../ir/attribute-queries';
import type { Operation } from '../../../ir/operation';
import type { Use } from '../../../ir/value';
import { RELEASES } from '../../../ods/load';
import type { OpAttributeSpec } from '../../../ods/schema';
import type { RegisteredOp, Rules } from '../../../semantics/rules';
import type { OpSite } from '../op-site';
import { type Outcome, rewrite, type Step } from '../step';

const printSegments = (sizes: readonly (number | string)[], hasElementsSegments: boolean): string =>
  hasElementsSegments
    ? `dense<[${sizes.join(', ')}]> : vector<${sizes.length}xi32>`
    : `array<i32: ${sizes.join(', ')}>`;

/** An op's operand groups in a later definition. Undefined if an operand has no place there. */
export function groupsUnder(op: Operation, next: RegisteredOp): (readonly Use[])[] | undefined {
  const old = op.definition?.operands ?? [];
  const hasNewName = (index: number): boolean =>
    old.length === next.operands.length && !next.operands.some(({ name }) => name === old[index].name);
  const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
  const groups = next.operands.map(({ name }, index) => {
    const group = old.find((each) => plain(each.name) === plain(name)) ?? (hasNewName(index) ? old[index] : undefined);
    return group ? op.operandGroup(group.name) : [];
  });
  return groups.flat().length === op.operands.length ? groups : undefined;
}

function resizeSegments(site: OpSite): Outcome {
  const { op, next } = site;
  const definition = site.isGeneric ? next.op(op.name) : undefined;
  const name = definition?.operandSegmentsAttribute;
  if (!definition || !name || !op.definition) return undefined;
  const oldName = op.definition.operandSegmentsAttribute;
  if (oldName && op.definition.operands.length === definition.operands.length) return undefined;
  const groups = groupsUnder(op, definition);
  // Sizes alone cannot say that the groups have changed places.
  if (!groups?.flat().every((use, index) => use === op.operands[index])) return undefined;
  const sizes = groups.map(({ length }) => length);
  const value = printSegments(sizes, next.conventions.hasElementsSegments);
  return oldName ? site.setAttribute(oldName, value) : site.addAttributes(`${name} = ${value}`);
}

/** How a dictionary writes an op's attribute under a later definition, where that stores it in another way. */
export function restored(op: Operation, spec: OpAttributeSpec, next: Rules): string | undefined {
  const old = (op.definition as RegisteredOp | undefined)?.spec.attributes.find(({ name }) => name === spec.name);
  if (!old || (old.constraint.summary === spec.constraint.summary && old.definition === spec.definition))
    return undefined;
  const [, element] = /^(i\d+) dense array/.exec(spec.constraint.summary) ?? [];
  if (element && !old.constraint.summary.includes('dense array')) {
    const integers = integersOf(op.attribute(spec.name));
    return integers && `array<${element}${integers.length > 0 ? `: ${integers.join(', ')}` : ''}>`;
  }
  const keyword = spec.definition && !old.definition ? op.enumKeyword(spec.name) : undefined;
  if (!spec.definition || !spec.enum?.cases.some((each) => each.keyword === keyword)) return undefined;
  const [dialect] = spec.definition.split('.');
  const { mnemonic, assemblyFormat } = next.table(dialect)?.attribute(spec.definition) ?? {};
  if (!assemblyFormat) return undefined;
  return assemblyFormat.includes('`<`') ? `#${dialect}.${mnemonic}<${keyword}>` : `#${dialect}<${mnemonic} ${keyword}>`;
}

const restoreAttributes = (site: OpSite): Outcome =>
  (site.next.op(site.op.name)?.spec.attributes ?? []).flatMap((spec) => {
    const value = site.op.attribute(spec.name) && restored(site.op, spec, site.next);
    return value ? site.setAttribute(spec.name, value) : [];
  });

export const TABLE_STEPS: readonly Step[] = RELEASES.slice(1).flatMap((to) => [
  rewrite(to, '*', resizeSegments),
  rewrite(to, '*', restoreAttributes),
]);
