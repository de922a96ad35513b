/** Renames a FileCheck capture under every prefix that shares it. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { checkCommandsIn } from '../../lit/checks/commands';
import { type Binding, bindingsOf, captureAt, type Occurrence, occurrenceAt, readingsOf } from '../../lit/filecheck';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit } from '../fixes/fix';
import { refuse } from './renaming';

const NAME = /^\$?[A-Za-z_]\w*$/;

export function captureToRename(buffer: TextBuffer, offset: number): OffsetRange {
  const { start, end } = definedAt(buffer, offset);
  return { start, end };
}

export function renameCapture(buffer: TextBuffer, offset: number, typed: string): Edit[] {
  const asked = definedAt(buffer, offset);
  if (!NAME.test(typed))
    refuse(`'${typed}' is not a valid capture name: use ASCII letters, digits and '_', with no digit first`);
  // The `$` says that the capture outlives a label, which a new name must not change.
  const text = asked.name[0] === '$' && typed[0] !== '$' ? `$${typed}` : typed;
  if (text === asked.name) return [];
  const readings = readingsOf(buffer);
  const old = bindingsOf(readings, ({ name }) => name === asked.name);
  const starts = joinedTo(asked.start, old);
  const isRenamed = ({ start }: Occurrence): boolean => starts.has(start);
  const outside = old.find(({ occurrence, definition }) => isRenamed(occurrence) && !definition);
  if (outside && checkCommandsIn(buffer).all.some(({ defined }) => defined.includes(asked.name)))
    refuse(`'${asked.name}' is also defined by '-D' in a RUN line`);
  const clash = bindingsOf(readings, (each) => isRenamed(each) || each.name === text).find(
    ({ occurrence, definition }) => definition && isRenamed(occurrence) !== isRenamed(definition),
  );
  if (clash) {
    const line = buffer.lineAt(clash.occurrence.start) + 1;
    refuse(`'${text}' is taken: the capture on line ${line} would change its meaning`);
  }
  return [...starts].sort((a, b) => a - b).map((start) => ({ start, end: start + asked.name.length, text }));
}

function definedAt(buffer: TextBuffer, offset: number): Occurrence {
  const asked = occurrenceAt(buffer, offset);
  return asked && captureAt(buffer, offset)?.definition ? asked : refuse('no FileCheck line defines this capture');
}

/** A use under a shared prefix joins the definitions that it has in each command. */
function joinedTo(first: number, bindings: readonly Binding[]): Set<number> {
  const neighbours = new Map<number, number[]>();
  const link = (from: number, to: number): unknown => neighbours.get(from)?.push(to) ?? neighbours.set(from, [to]);
  for (const { occurrence, definition } of bindings) {
    if (!definition) continue;
    link(occurrence.start, definition.start);
    link(definition.start, occurrence.start);
  }
  const starts = new Set([first]);
  for (const start of starts) for (const next of neighbours.get(start) ?? []) starts.add(next);
  return starts;
}
