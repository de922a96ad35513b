/** The table's entry for the op, type or attribute whose name the cursor is on. */
import type { Analysis } from '../analysis/analysis';
import type { OffsetRange } from '../analysis/diagnostic';
import type { DefinitionSpec, Documented } from '../ods/schema';
import { touches } from './ranges';
import { subjectAt } from './subject';

export interface NamedDefinition {
  readonly range: OffsetRange;
  readonly sigil: string;
  readonly spec: DefinitionSpec;
}

/** A line may be megabytes long. */
const REACH = 2000;
/** Strings and comments are matched so that names in them are not. */
const NAMES = /"(?:[^"\\]|\\.)*"|\/\/.*|([!#])(\w+)[.<]([\w$.]+)/g;

/** Where an imported op, type or attribute is defined. */
export function sourceAt(analysis: Analysis, offset: number): Documented['source'] {
  const subject = subjectAt(analysis, offset);
  if (subject) return subject.kind === 'op' ? analysis.rules.op(subject.op.name)?.spec.source : undefined;
  return definitionNamedAt(analysis, offset)?.spec.source;
}

/** The tree keeps no places for types and attributes, so this reads the line. */
export function definitionNamedAt({ buffer, rules }: Analysis, offset: number): NamedDefinition | undefined {
  const { line, character } = buffer.positionAt(offset);
  const from = offset - Math.min(character, REACH);
  for (const match of buffer.slice(from, Math.min(buffer.lineEnd(line), offset + REACH)).matchAll(NAMES)) {
    const [text, sigil, dialect, mnemonic] = match;
    const range = { start: from + match.index, end: from + match.index + text.length };
    if (!sigil || !touches(range, offset)) continue;
    const spec = rules.table(dialect)?.[sigil === '!' ? 'type' : 'attribute'](`${dialect}.${mnemonic}`);
    return spec && { range, sigil, spec };
  }
  return undefined;
}
