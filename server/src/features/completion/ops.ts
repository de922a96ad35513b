/** Op names, each with a snippet of its syntax. */
import { dialectOf } from '../../ir/dialect-name';
import { resolveOpName } from '../../syntax/op-names';
import { type Candidate, literally, MOST_CANDIDATES, matches } from './candidate';
import { offeredRules } from './offered-rules';
import { opSnippet } from './op-snippet';
import type { Site } from './site';

/** Of equally good matches, these come first. */
const LIKELIEST_DIALECTS = ['gpu', 'arith', 'memref', 'scf', 'func', 'amdgpu', 'acc', 'vector'];

export function opCandidates(site: Site): Candidate[] {
  const { analysis, region, typed, isInString, range } = site;
  const { rules, buffer } = analysis;
  const named = dialectOf(typed);
  const dialects = rules.dialect(named) ? [named] : new Set([...LIKELIEST_DIALECTS, ...rules.dialectNames]);
  const ranked: { label: string; name: string; rank: number }[] = [];
  for (const dialect of dialects) {
    const mayBeBare =
      !isInString && named === '' && [region.defaultDialect, ...rules.conventions.fallbackDialects].includes(dialect);
    for (const name of offeredRules(analysis, dialect).dialect(dialect)?.opNames ?? []) {
      const mnemonic = name.slice(dialect.length + 1);
      const isBare = mayBeBare && resolveOpName(rules, mnemonic, region.defaultDialect)?.name === name;
      const isOnlyBare = dialect === 'builtin' && rules.conventions.hasBareBuiltinNames;
      for (const label of [...(isBare ? [mnemonic] : []), ...(isOnlyBare ? [] : [name])]) {
        if (matches(typed, label)) ranked.push({ label, name, rank: rankOf(typed, label, mnemonic) });
      }
    }
  }
  // An op whose name is being corrected has its operands already.
  const following = buffer.slice(range.end, Math.min(buffer.lineEnd(buffer.lineAt(range.end)), range.end + 80));
  const takesSyntax = !isInString && /^\s*(?:$|\/\/|\})/.test(following);
  const bindsResults = /=\s*"?$/.test(site.lead);
  const candidates: Candidate[] = [];
  for (const { label, name } of ranked.sort((a, b) => a.rank - b.rank)) {
    if (candidates.length > MOST_CANDIDATES) break;
    const defining = rules.op(name) ? rules : offeredRules(analysis, dialectOf(name));
    const spec = defining.op(name)?.spec;
    if (bindsResults && spec?.results.length === 0) continue;
    const syntax = takesSyntax ? opSnippet(defining, name) : undefined;
    const text = syntax?.isGeneric ? `"${name}"` : label;
    const snippet = syntax && literally(text) + syntax.snippet;
    candidates.push({ kind: 'op', label, detail: spec?.summary, text, snippet, entry: name });
  }
  return candidates;
}

function rankOf(typed: string, label: string, mnemonic: string): number {
  if (label.startsWith(typed)) return 0;
  if (mnemonic.startsWith(typed)) return 1;
  return label.includes(typed) ? 2 : 3;
}
