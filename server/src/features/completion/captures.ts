/** The captures that a FileCheck pattern may use after `[[`, the latest first. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { checkCommandsIn } from '../../lit/checks/commands';
import { patternText } from '../../lit/checks/directives';
import { readingsOf } from '../../lit/filecheck';
import type { TextBuffer } from '../../text/text-buffer';
import { type Candidate, MOST_CANDIDATES, matches } from './candidate';

const OPEN_CAPTURE = /\[\[(#(?:[^\][]*[^\w$\][])?)?([$\w]*)$/;
const REACH = 200;
const LONGEST_DETAIL = 80;

export function captureCompletionsAt(
  buffer: TextBuffer,
  offset: number,
): { range: OffsetRange; candidates: Candidate[] } | undefined {
  const line = buffer.lineAt(offset);
  const open = OPEN_CAPTURE.exec(buffer.slice(Math.max(buffer.lineStart(line), offset - REACH), offset));
  if (!open || !buffer.slice(buffer.lineStart(line), offset).includes('//')) return undefined;
  const [, numeric, typed] = open;
  const after = buffer.slice(offset, Math.min(buffer.lineEnd(line), offset + REACH));
  const [rest, closing] = /^[$\w]*(?=([\]:])?)/.exec(after) ?? [''];
  const range = { start: offset - typed.length, end: offset + rest.length };
  /** In the order of their last definitions. */
  const details = new Map<string, string>();
  let isInPattern = false;
  for (const directives of readingsOf(buffer)) {
    const index = directives.findIndex(({ comment, from }) => comment.line === line && from <= offset);
    if (index < 0 || directives[index].head.isLiteral || directives[index].suffix === 'LABEL') continue;
    isInPattern = true;
    for (const { prefixes, defined } of checkCommandsIn(buffer).all)
      if (prefixes.includes(directives[index].prefix)) for (const name of defined) details.set(name, 'from -D');
    for (const directive of directives.slice(0, index + 1)) {
      for (const { name, end, isDefinition, isNumeric } of directive.pattern.names) {
        if (!isDefinition || isNumeric !== Boolean(numeric) || directive.from + end >= range.start) continue;
        details.delete(name);
        details.set(name, patternText(directive).trim().slice(0, LONGEST_DETAIL));
      }
    }
  }
  if (!isInPattern) return undefined;
  const candidates = [...details]
    .reverse()
    .filter(([name]) => matches(typed, name))
    .slice(0, MOST_CANDIDATES)
    .map(
      ([label, detail]): Candidate => ({
        kind: 'value',
        label,
        detail,
        text: closing || numeric ? undefined : `${label}]]`,
      }),
    );
  return { range, candidates };
}
