/** Builtin types, and the names of the dialects' types and attributes. */

import type { Analysis } from '../../document/analysis';
import { FLOAT_WIDTHS } from '../../ir/types';
import type { Rules } from '../../semantics/rules';
import { type Candidate, labelled, literally } from './candidate';
import { offeredRules } from './offered-rules';

const COMMON_TYPES = ['index', 'i1', 'i8', 'i16', 'i32', 'i64', 'f16', 'bf16', 'f32', 'f64'];
const RARER_TYPES = ['i4', 'i128', 'si8', 'si16', 'si32', 'si64', 'ui8', 'ui16', 'ui32', 'ui64', 'none'];
const CONTAINERS = ['memref', 'vector', 'tensor', 'complex', 'tuple'];

export function builtinTypes({ conventions }: Rules): Candidate[] {
  const floats = [...FLOAT_WIDTHS.keys()].filter((name) => !conventions.absentKeywords.has(name));
  return [
    ...labelled('type', COMMON_TYPES),
    ...CONTAINERS.map((label): Candidate => ({ kind: 'type', label, snippet: `${label}<$0>` })),
    ...labelled('type', [...RARER_TYPES, ...floats]),
  ];
}

export function dialectDefinitions(analysis: Analysis, sigil: '!' | '#'): Candidate[] {
  const kind = sigil === '!' ? 'type' : 'attribute';
  const dialects = analysis.rules.dialectNames.filter((dialect) => dialect !== 'builtin');
  return dialects.flatMap((dialect) => {
    const rules = offeredRules(analysis, dialect);
    return (rules.dialect(dialect)?.mnemonics(sigil) ?? []).map((mnemonic): Candidate => {
      const label = `${sigil}${dialect}.${mnemonic}`;
      const spec = rules.table(dialect)?.[kind](label.slice(1));
      const candidate: Candidate = { kind, label, detail: spec?.summary, entry: label };
      const format = spec?.assemblyFormat?.trim() ?? '';
      if (format.startsWith('`<`')) return { ...candidate, snippet: `${literally(label)}<$0>` };
      if (format === '' || format.includes('`<`')) return candidate;
      // A body with no brackets of its own has only this spelling.
      const opening = `${sigil}${dialect}<${mnemonic} `;
      return { ...candidate, text: opening, snippet: `${literally(opening)}$0>` };
    });
  });
}
