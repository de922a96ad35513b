/** Go to definition and find references. */
import type { Analysis } from '../analysis/analysis';
import type { OffsetRange } from '../analysis/diagnostic';
import type { Chunk } from '../ir/chunk';
import { SymbolMention } from '../ir/item';
import { Operation } from '../ir/operation';
import type { Anchor } from '../ir/problem';
import type { Block } from '../ir/region';
import { walk } from '../ir/walk';
import type { TextBuffer } from '../text/text-buffer';
import { focusOf, inOrder } from './ranges';
import { isArgumentName, type Subject, subjectAt } from './subject';
import { symbolNamedBy, symbolNameRange } from './symbols';

export function definitionAt(analysis: Analysis, offset: number): OffsetRange | undefined {
  const subject = subjectAt(analysis, offset);
  return subject && definitionOf(analysis.buffer, subject);
}

/** In text order. */
export function referencesAt(analysis: Analysis, offset: number, includeDefinition: boolean): OffsetRange[] {
  const subject = subjectAt(analysis, offset);
  if (!subject) return [];
  const definition = definitionOf(analysis.buffer, subject);
  const references = mentionsOf(subject)
    .map(focusOf)
    .filter(({ start }) => start !== definition?.start);
  return inOrder(definition && includeDefinition ? [definition, ...references] : references);
}

function definitionOf(buffer: TextBuffer, subject: Subject): OffsetRange | undefined {
  switch (subject.kind) {
    case 'value':
      return focusOf(subject.values[0]);
    case 'block':
      return focusOf(subject.block);
    case 'alias':
      return subject.alias.definitions.map(focusOf)[0];
    case 'symbol':
      return symbolNameRange(buffer, subject.op);
    case 'op':
      return undefined;
  }
}

function mentionsOf(subject: Subject): Anchor[] {
  switch (subject.kind) {
    case 'value':
      return subject.values.flatMap((value) => [...value.uses()].filter((use) => !isArgumentName(use)));
    case 'block':
      return branchesTo(subject.block);
    case 'alias':
      return [...subject.alias.mentions()];
    case 'symbol':
      return mentionsOfSymbol(subject.op, subject.chunk);
    case 'op':
      return [];
  }
}

function branchesTo({ region, name }: Block): Anchor[] {
  const found: Anchor[] = [];
  for (let item = region?.first; item; item = item.next) {
    if (!(item instanceof Operation)) continue;
    for (const successor of item.successors) if (successor.name === name) found.push(successor);
  }
  return found;
}

function mentionsOfSymbol(op: Operation, chunk: Chunk): Anchor[] {
  const name = op.symbolName;
  const found: Anchor[] = [];
  walk(chunk.body, (item) => {
    for (const mention of item.mentions) {
      if (mention instanceof SymbolMention && mention.path.at(-1) === name && symbolNamedBy(mention, chunk) === op) {
        found.push(mention);
      }
    }
  });
  return found;
}
