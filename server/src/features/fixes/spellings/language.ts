/** Forms of the language itself: segment sizes and type aliases. */
import { AliasDefinition } from '../../../ir/item';
import type { Conventions } from '../../../syntax/conventions';
import { insert, matchesIn, replace } from '../item-text';
import type { Respelling } from './respelling';

const SEGMENT_SIZES =
  /\b(operand|result)(?:_segment_sizes|SegmentSizes)\s*=\s*(?:dense<\[?([\d\s,]+)\]?>\s*:\s*vector<(\d{1,2})\s*x\s*i32>|array<i32\s*:([\d\s,]+)>)/g;
const PROPERTIES = /\)\s*<\{/g;
const ALIAS_HEAD = /^(![\w$.-]+\s*=\s*)(type\b\s*)?/g;

export const respellSegmentSizes: Respelling = (item, { buffer, rules: { conventions } }) => {
  if (!conventions.hasProperties && matchesIn(buffer, item, PROPERTIES).length > 0) return undefined;
  const edits = matchesIn(buffer, item, SEGMENT_SIZES).flatMap((match) => {
    const [whole, side, elements, count, array] = match.groups;
    const name = side === 'operand' ? conventions.operandSegments : conventions.resultSegments;
    if (whole.startsWith(name) && conventions.hasElementsSegments === (array === undefined)) return [];
    const sizes = (elements ?? array).split(',').map((size) => size.trim());
    const isSplat = array === undefined && !whole.includes('[');
    return replace(
      match,
      `${name} = ${printSizes(isSplat ? Array(Number(count)).fill(sizes[0]) : sizes, conventions)}`,
    );
  });
  return edits.length > 0 ? { title: `Write '${edits[0].text}'`, edits } : undefined;
};

export const respellTypeAlias: Respelling = (item, { buffer, rules }) => {
  const [head] = item instanceof AliasDefinition ? matchesIn(buffer, item, ALIAS_HEAD) : [];
  if (!head) return undefined;
  const [, assignment, keyword] = head.groups;
  // A name with a dot is an error of its own, in every release.
  if (assignment.includes('.')) return undefined;
  if (rules.conventions.hasTypeAliasKeyword === (keyword !== undefined)) return undefined;
  const start = head.start + assignment.length;
  return keyword
    ? { title: "Remove 'type'", edits: [replace({ start, end: head.end }, '')] }
    : { title: "Insert 'type'", edits: [insert(start, 'type ')] };
};

const printSizes = (sizes: readonly string[], { hasElementsSegments }: Conventions): string =>
  hasElementsSegments
    ? `dense<[${sizes.join(', ')}]> : vector<${sizes.length}xi32>`
    : `array<i32: ${sizes.join(', ')}>`;
