/** The table's entry for the op, type or attribute whose name the cursor is on. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { DefinitionSpec, Documented } from '../../ods/schema';
import { matchesOnLine } from '../hover/line-matches';
import { subjectAt } from '../navigation/subject';
import { touches } from '../ranges';

export interface NamedDefinition {
  readonly range: OffsetRange;
  readonly sigil: string;
  readonly spec: DefinitionSpec;
}

export interface DialectName {
  readonly range: OffsetRange;
  readonly sigil: string;
  readonly dialect: string;
  readonly name: string;
}

const NAMES = /([!#])(\w+)[.<]([\w$.]+)/;

/** Where an imported op, type or attribute is defined. */
export function sourceAt(analysis: Analysis, offset: number): Documented['source'] {
  const subject = subjectAt(analysis, offset);
  if (subject) return subject.kind === 'op' ? analysis.rules.op(subject.op.name)?.spec.source : undefined;
  return definitionNamedAt(analysis, offset)?.spec.source;
}

export function definitionNamedAt(analysis: Analysis, offset: number): NamedDefinition | undefined {
  const named = dialectNameAt(analysis, offset);
  if (!named) return undefined;
  const { range, sigil, dialect, name } = named;
  const spec = analysis.rules.table(dialect)?.[sigil === '!' ? 'type' : 'attribute'](name);
  return spec && { range, sigil, spec };
}

/** The name of a dialect's type or attribute, whether or not a table defines it. */
export function dialectNameAt({ buffer }: Analysis, offset: number): DialectName | undefined {
  const found = matchesOnLine(buffer, offset, NAMES).find(({ range }) => touches(range, offset));
  if (!found) return undefined;
  const [sigil, dialect, mnemonic] = found.groups;
  return { range: found.range, sigil, dialect, name: `${dialect}.${mnemonic}` };
}
