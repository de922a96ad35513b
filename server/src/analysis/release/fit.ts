/** Whether an item is spelt as a release spells it. What a verifier thinks of it never counts. */

import type { Chunk } from '../../ir/chunk';
import { dialectOf } from '../../ir/dialect-name';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { fitsStorage } from '../../semantics/constraints/attributes';
import { hasParts } from '../../semantics/constraints/counts';
import { segmentSizes } from '../../semantics/constraints/segments';
import type { RegisteredOp, Rules } from '../../semantics/rules';
import { probe } from '../../syntax/probe';
import type { TextBuffer } from '../../text/text-buffer';

/** `unknown`: the release has the op, and we do not know its syntax there. */
export type Fit = 'fits' | 'misfit' | 'unknown';

export interface ParsedText {
  readonly buffer: TextBuffer;
  readonly chunks: readonly Chunk[];
  readonly rules: Rules;
  chunkAt(offset: number): Chunk;
}

/** In text order. */
export function* itemsIn(chunks: readonly Chunk[]): Generator<Item> {
  for (const { body } of chunks) {
    const pending = [body.first];
    while (pending.length > 0) {
      const item = pending.pop();
      if (!item) continue;
      yield item;
      pending.push(item.next);
      if (item instanceof Operation) for (const { first } of item.regions.toReversed()) pending.push(first);
    }
  }
}

/** How `item`, of the text's own tree, would fare under other rules. */
export function fitUnder(rules: Rules, item: Item, text: ParsedText): Fit {
  const { aliases, end: limit } = text.chunkAt(item.start);
  const lookUpAlias = (name: string) => {
    const definition = aliases.get(name)?.definitions[0];
    return definition && definition.start < item.start ? definition.value : null;
  };
  const items = probe(item, rules, { buffer: text.buffer, limit, lookUpAlias });
  if (items.some((each) => isMisfit(each, rules) || isOfOtherRelease(each, rules))) return 'misfit';
  // Where the name is what the text's own release lacks, it is enough to have the name.
  const needsSyntax = !(item instanceof Operation) || item.definition !== undefined;
  const isUnknown = (each: Item): boolean =>
    each instanceof Operation && (each.definition ? needsSyntax && !each.isParsed : !isForeignAndRead(each, rules));
  return items.some(isUnknown) ? 'unknown' : 'fits';
}

/** For an item that `rules` parsed. */
export function isMisfit(item: Item, rules: Rules): boolean {
  // The limits are the same in every release.
  if (item.syntaxError) return item.syntaxError.code !== 'limit-exceeded';
  if (!(item instanceof Operation && item.isParsed)) return false;
  const definition = item.definition as RegisteredOp | undefined;
  if (definition)
    return definition.hasMoved?.(item) || hasForeignAttribute(item, definition) || hasOtherParts(item, definition);
  const table = rules.table(dialectOf(item.name));
  return table !== undefined && !table.allowsUnknownOps;
}

/** Of a dialect without tables, in the generic form: its types and attributes still show a release. */
const isForeignAndRead = (op: Operation, rules: Rules): boolean =>
  op.form === 'generic' && op.isParsed && rules.table(dialectOf(op.name)) === undefined;

const isOfOtherRelease = (item: Item, rules: Rules): boolean =>
  item instanceof Operation && rules.isOfOtherRelease(dialectOf(item.name));

/** The kind of value in an attribute dictionary is syntax too: `dimension = "x"` became `#gpu<dim x>`. */
function hasForeignAttribute(op: Operation, { spec, operandSegmentsAttribute }: RegisteredOp): boolean {
  if (operandSegmentsAttribute && segmentSizes(op, 'operand')?.length !== spec.operands.length) return true;
  return spec.attributes.some((attribute) => {
    const value = op.attribute(attribute.name);
    return value !== undefined && attribute.syntax !== 'property' && !fitsStorage(attribute, value);
  });
}

/** A custom form supplies an op's parts. The generic form spells them out, so there they are its syntax. */
function hasOtherParts(op: Operation, definition: RegisteredOp): boolean {
  if (op.form !== 'generic') return false;
  const { spec, operandSegmentsAttribute, resultSegmentsAttribute } = definition;
  const isDeclared = (name: string): boolean =>
    definition.declares(name) || name === operandSegmentsAttribute || name === resultSegmentsAttribute;
  if (op.attributes.some(({ name, isProperty }) => isProperty && !isDeclared(name))) return true;
  return (
    !hasParts(op, spec) ||
    spec.attributes.some(({ name, optional, syntax }) => !optional && syntax !== 'property' && !op.attribute(name))
  );
}
