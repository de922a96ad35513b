/** What may be written at the cursor. It reads the op there and a bounded stretch before it, never the file. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import { printName } from '../../ir/print';
import { keywordsOf } from '../../syntax/format/enum-keywords';
import { runLineCompletions } from '../run-line-names';
import { attributeNames, attributeValues, builtinAttributes } from './attributes';
import { type Candidate, literally, MOST_CANDIDATES, matches } from './candidate';
import { captureCompletionsAt } from './captures';
import { aliasCandidates, blockCandidates, symbolCandidates } from './defined-names';
import { expectationsAt } from './expectations';
import { opCandidates } from './ops';
import type { Expectations } from './recorder';
import { type Site, siteAt } from './site';
import { typeEndings } from './type-endings';
import { builtinTypes, dialectDefinitions } from './types';
import { valueCandidates } from './values';

export interface Completions {
  /** The word that a candidate replaces. */
  readonly range: OffsetRange;
  readonly candidates: readonly Candidate[];
}

/** The start of a line, with the names of an op's results or without. */
const BEFORE_OP = /^\s*(?:%[\w$.-]+(?::\d+)?\s*(?:,\s*%[\w$.-]+(?::\d+)?\s*)*=\s*)?"?$/;

/** In a RUN line or a FileCheck pattern. */
export const commentCompletionsAt = (analysis: Analysis, offset: number): Completions | undefined =>
  runLineCompletions(analysis, offset) ?? captureCompletionsAt(analysis.buffer, offset);

export function completionsAt(analysis: Analysis, offset: number): Completions | undefined {
  const inComment = commentCompletionsAt(analysis, offset);
  if (inComment) return inComment;
  const site = siteAt(analysis, offset);
  if (!site) return undefined;
  const next = /^ *([<=])/.exec(
    analysis.buffer.slice(site.range.end, Math.min(site.range.end + 8, site.chunk.end)),
  )?.[1];
  const byLabel = new Map<string, Candidate>();
  for (const candidate of candidatesAt(site)) {
    if (byLabel.has(candidate.label) || !matches(site.typed, candidate.label)) continue;
    byLabel.set(candidate.label, withoutRepeat(candidate, next));
  }
  if (isFinished(site, byLabel.get(site.typed))) return { range: site.range, candidates: [] };
  // Values have been ranked by their types.
  const rank = ({ kind, label }: Candidate): number =>
    label === site.typed ? -1 : Number(kind !== 'value' && !label.startsWith(site.typed));
  const candidates = [...byLabel.values()].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_CANDIDATES);
  return { range: site.range, candidates };
}

/** The `<>` of a type or the `=` of an attribute's name is left out where it is `next` in the text already. */
function withoutRepeat(candidate: Candidate, next: string | undefined): Candidate {
  const { label, text = label, snippet = text } = candidate;
  const isRepeat = next !== undefined && snippet.startsWith(label) && snippet.slice(label.length).trim()[0] === next;
  return isRepeat ? { ...candidate, text: undefined, snippet: undefined } : candidate;
}

/**
 * Whether the word is complete, so that no list should open. An open list would swallow Enter and Tab, which the user
 * now presses to move on.
 */
function isFinished({ typed, range }: Site, namesake: Candidate | undefined): boolean {
  if (range.end > range.start + typed.length) return false;
  // A branch is often typed before its label exists, so take `^bb1` as complete and do not offer `^bb10` for it.
  if (/^\^.*\d$/.test(typed)) return true;
  if (!namesake) return false;
  const { text = typed, snippet = literally(text) } = namesake;
  return snippet === literally(typed);
}

function candidatesAt(site: Site): Candidate[] {
  const sigil = site.typed[0];
  // A closing quote asks for completion just as an opening one does.
  if (!site.isInString && site.lead.endsWith('"')) return [];
  if (site.isInString) {
    const expected = expectationsAt(site, '');
    return startsOp(site, expected) ? opCandidates(site) : attributeValues(site, expected);
  }
  if (sigil === '%' || sigil === '@' || sigil === '^') return namesAt(site, sigil, true);
  const expected = expectationsAt(site, '');
  if (sigil !== '!' && sigil !== '#') return [...typeEndings(site, expected), ...wordsAt(site, expected)];
  // At the top of a file these start the definition of an alias.
  if (!site.region.parent && site.lead === '') return [];
  return [
    ...attributeValues(site, expected),
    ...aliasCandidates(site, sigil),
    ...dialectDefinitions(site.analysis, sigil),
  ];
}

/** A sigil that has been typed is trusted where the op's syntax is unknown or broken, unless it starts a definition. */
function namesAt(site: Site, sigil: '%' | '@' | '^', isTyped: boolean): Candidate[] {
  const expected = expectationsAt(site, sigil);
  const { constructs } = expected;
  const isDefinition = constructs.has('new-name') || constructs.has('op') || /^\s*(?:$|\^|%[^=]*$)/.test(site.lead);
  const construct = ({ '%': 'operand', '@': 'symbol', '^': 'successor' } as const)[sigil];
  if (!constructs.has(construct) && (!isTyped || isDefinition)) return [];
  if (sigil === '%') return valueCandidates(site, expected);
  return sigil === '@' ? symbolCandidates(site, expected) : blockCandidates(site);
}

function wordsAt(site: Site, expected: Expectations): Candidate[] {
  const { rules } = site.analysis;
  const { constructs } = expected;
  if (constructs.has('attribute-name')) return attributeNames(site, expected);
  const values = attributeValues(site, expected);
  const words = [...values, ...keywordsAt(site, expected)];
  if (startsOp(site, expected)) return [...words, ...opCandidates(site)];
  if (site.typed === '' && values.length === 0) {
    words.push(...(['%', '@', '^'] as const).flatMap((sigil) => namesAt(site, sigil, false)));
  }
  if (constructs.has('attribute'))
    return [
      ...words,
      ...aliasCandidates(site, '#'),
      ...builtinAttributes(rules),
      ...(site.typed && values.length === 0 ? builtinTypes(rules) : []),
    ];
  const isUnread = constructs.size + expected.keywords.size === 0 && !expected.op?.definition;
  if (!constructs.has('type') && !(isUnread && /(?:\s:|->)\s*\(?$/.test(site.lead))) return words;
  return [...words, ...builtinTypes(rules), ...aliasCandidates(site, '!'), ...dialectDefinitions(site.analysis, '!')];
}

function keywordsAt({ analysis, typed }: Site, expected: Expectations): Candidate[] {
  const { keywords, constructs, op } = expected;
  const spec = op && analysis.rules.op(op.name)?.spec;
  // Hand-written syntax may take any word, and leave it to the table to say which are cases.
  const isOpen = keywords.size === 0 && constructs.has('any-keyword');
  const attributes = (isOpen && spec?.attributes) || [];
  const cases = attributes.flatMap((attribute) => (attribute.enum ? keywordsOf(attribute.enum) : []));
  // A location may follow every op, and nobody wants it unasked.
  const isWanted = (keyword: string): boolean =>
    keyword === 'loc' ? typed !== '' : !isGiven(keyword, expected, spec?.assemblyFormat);
  return [...keywords, ...cases].filter(isWanted).map((label) => ({
    kind: 'keyword',
    label,
    text: printName(label) === label ? undefined : printName(label),
  }));
}

/** Whether the op has this clause already, or the type or attribute being written this parameter. */
function isGiven(keyword: string, { before, givenKeywords }: Expectations, format = ''): boolean {
  const parameters = /<[^<>]*$/.exec(before.slice(-1024))?.[0];
  if (parameters) return parameters.match(/\w+(?=\s*=)/g)?.includes(keyword) ?? false;
  return givenKeywords.has(keyword) && format.includes(`\`${keyword}\``);
}

function startsOp({ lead }: Site, { constructs, keywords }: Expectations): boolean {
  const isBeforeOp = BEFORE_OP.test(lead);
  if (constructs.has('op')) return isBeforeOp || /(?:[{:=])\s*"?$/.test(lead);
  return isBeforeOp && constructs.size + keywords.size === 0;
}
