/** Go to definition, find references and highlights. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { ownStretches, tokensIn } from '../../analysis/written-tokens';
import type { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import type { Anchor } from '../../ir/problem';
import type { Region } from '../../ir/region';
import type { Value } from '../../ir/value';
import type { TextBuffer } from '../../text/text-buffer';
import { focusOf, inOrder } from '../ranges';
import { isArgumentName, type Subject, subjectAt } from './subject';
import { mentionsNamed, symbolNameRange, symbolsNamedBy } from './symbols';

export interface Highlight extends OffsetRange {
  readonly isDefinition: boolean;
}

export function definitionAt(analysis: Analysis, offset: number): OffsetRange | undefined {
  const subject = subjectAt(analysis, offset);
  return subject && definitionOf(analysis.buffer, subject);
}

/** In text order. */
export function referencesAt(analysis: Analysis, offset: number, includeDefinition: boolean): OffsetRange[] {
  const subject = subjectAt(analysis, offset);
  if (!subject) return [];
  const definition = definitionOf(analysis.buffer, subject);
  const references = mentionsOf(analysis.buffer, subject).filter(({ start }) => start !== definition?.start);
  return inOrder(definition && includeDefinition ? [definition, ...references] : references);
}

export function highlightsAt(analysis: Analysis, offset: number): Highlight[] {
  const definition = definitionAt(analysis, offset);
  return referencesAt(analysis, offset, true).map((range) => ({
    ...range,
    isDefinition: range.start === definition?.start,
  }));
}

/** Where the members of one result group are used, in no order. */
export function usesOf(buffer: TextBuffer, values: readonly Value[]): OffsetRange[] {
  const uses = values.flatMap((value) => [...value.uses()].filter((use) => !isArgumentName(use)));
  const users = [...new Set(uses.map(({ owner }) => owner))];
  return [...uses.map(focusOf), ...users.flatMap((user) => repeatedUses(buffer, user, values[0].name))];
}

export function branchesTo(region: Region | undefined, name: string): Anchor[] {
  const found: Anchor[] = [];
  for (let item = region?.first; item; item = item.next) {
    if (!(item instanceof Operation)) continue;
    for (const successor of item.successors) if (successor.name === name) found.push(successor);
  }
  return found;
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

function mentionsOf(buffer: TextBuffer, subject: Subject): OffsetRange[] {
  switch (subject.kind) {
    case 'value':
      return usesOf(buffer, subject.values);
    case 'block':
      return branchesTo(subject.block.region, subject.block.name).map(focusOf);
    case 'alias':
      return [...subject.alias.mentions()].map(focusOf);
    case 'symbol':
      return mentionsNamed(subject.chunk, subject.op.symbolName)
        .filter((mention) => symbolsNamedBy(mention, subject.chunk).includes(subject.op))
        .map(focusOf);
    case 'op':
      return [];
  }
}

/** A name may be written more often than it is an operand: the `%i` of `affine.load %m[%i, %i]` is one. */
function repeatedUses(buffer: TextBuffer, op: Operation, name: string): OffsetRange[] {
  const known = [op.operands, op.results, ...op.regions.map((region) => region.headerArguments)].flat();
  const offsets = new Set(known.map(({ focusStart }) => focusStart));
  return ownStretches(op)
    .flatMap((stretch) => [...tokensIn(buffer, stretch)])
    .filter(({ text, start }) => text === name && !offsets.has(start))
    .map(({ start, end }) => ({ start, end }));
}
