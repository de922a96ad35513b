/** Replaces a misspelt op, mnemonic, enum case, value, block or alias with the nearest name with which its op verifies. */
import type { Analysis } from '../../document/analysis';
import { dialectOf } from '../../ir/dialect-name';
import { AliasMention, type Item } from '../../ir/item';
import { Operation, Successor } from '../../ir/operation';
import type { Anchor } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import { Use, Value } from '../../ir/value';
import { nearest } from '../../text/nearest';
import { focusOf } from '../ranges';
import type { Change, FixFamily, FixSite } from './fix';
import { replace } from './item-text';
import { tryEdits } from './trial';
import { valuesBefore } from './visible-values';

const WORD = /^(?:"([^"\\]*)"|[\w$.]+)/;

/** Each costs a trial. */
const MOST_CANDIDATES = 8;

export const NEAREST_WORD: FixFamily = {
  changes({ analysis, item, problem }) {
    const { buffer } = analysis;
    if (!item || !problem?.meant) return [];
    const from = problem.at.focusStart;
    const [token, quoted] = WORD.exec(buffer.slice(from, buffer.lineEnd(buffer.lineAt(from)))) ?? [];
    if (!token) return [];
    const written = quoted ?? token;
    const isOpName = problem.code === 'unknown-op';
    // The op of another release is no slip of the fingers, and a name that looks like it does something else.
    if (isOpName && analysis.releasesThatRead(item).length > 0) return [];
    const names = isOpName ? opNamesFor(analysis, written, problem.meant) : [problem.meant];
    const changes = names.flatMap((meant) => {
      const text = quoted === undefined && /^[a-z_][\w$.]*$/i.test(meant) ? meant : `"${meant}"`;
      const edits = [replace({ start: from, end: from + token.length }, text)];
      return tryEdits(analysis, item, edits) ? [{ title: `Replace '${written}' with '${meant}'`, edits }] : [];
    });
    return changes.map((change) => ({ ...change, isGuess: changes.length > 1 }));
  },
};

/** `meant`, and the ops that its types may tell it from: `arith.add` is as near to `arith.addi` as to `arith.addf`. */
function opNamesFor({ rules }: Analysis, written: string, meant: string): string[] {
  if (meant.endsWith(`.${written}`)) return [meant];
  const names = [...(rules.table(dialectOf(meant))?.opNames ?? [])];
  const oneSlipAway = names.filter((name) => nearest(written, [name], 1));
  const withSuffix = names.filter((name) => name.startsWith(written) && nearest(written, [name], 2));
  return [...new Set([meant, ...oneSlipAway, ...withSuffix])].slice(0, MOST_CANDIDATES);
}

export const NEAREST_VALUE: FixFamily = {
  codes: ['undefined-value'],
  changes(site) {
    const use = site.problem?.at;
    if (!(use instanceof Use) || use.value?.name === use.name) return [];
    const uses = use.owner.operands.filter(({ name }) => name === use.name);
    const fitting = valuesBefore(use.owner).filter((value) => uses.every((each) => fits(value, each)));
    return renaming(site, uses, use.name, fitting);
  },
};

export const NEAREST_BLOCK: FixFamily = {
  codes: ['undefined-block'],
  changes(site) {
    const { item, problem } = site;
    const successor = problem?.at;
    if (!(successor instanceof Successor && item instanceof Operation && item.region)) return [];
    const { labels, entryBlock } = item.region;
    const mentions = item.successors.filter(({ name }) => name === successor.name);
    return renaming(
      site,
      mentions,
      successor.name,
      labels.filter((label) => label !== entryBlock),
    );
  },
};

export const NEAREST_ALIAS: FixFamily = {
  codes: ['undefined-alias'],
  changes(site) {
    const { analysis, item, problem } = site;
    if (!item || !problem) return [];
    const { start } = item;
    const mentions = item.mentions.filter((mention) => mention instanceof AliasMention);
    const missing = mentions.findLast(({ focusStart }) => focusStart <= problem.at.focusStart);
    if (!missing || missing.alias?.definitions.length) return [];
    const definitions = Array.from(analysis.chunkAt(start).aliases.entries())
      .flatMap(([, alias]) => alias.definitions.slice(0, 1))
      .filter(({ name }) => name[0] === missing.name[0])
      .filter(({ value, end }) => (missing.isDeferred ? value?.kind === 'location' : end <= start))
      .sort((a, b) => a.start - b.start);
    return renaming(
      site,
      mentions.filter(({ name }) => name === missing.name),
      missing.name,
      definitions,
    );
  },
};

function fits(first: Value, { number, type }: Use): boolean {
  const results = !first.argumentOf && first.owner instanceof Operation ? first.owner.results : [];
  const value = number === 0 ? first : results[first.index + number];
  return value?.number === number && !differ(value.type, type);
}

function renaming(
  { analysis, item }: FixSite,
  mentions: readonly Anchor[],
  written: string,
  candidates: readonly (Value | (Item & { name: string }))[],
): Change[] {
  for (const candidate of nearestFirst(written, candidates, ({ name }) => name)) {
    const edits = mentions.map((at) => replace(focusOf(at), candidate.name));
    if (item && tryEdits(analysis, item, edits, candidate instanceof Value ? candidate.owner : candidate))
      return [{ title: `Replace '${written}' with '${candidate.name}'`, edits }];
  }
  return [];
}

/** The few candidates that `written` may misspell. */
export function* nearestFirst<T>(written: string, candidates: readonly T[], nameOf: (each: T) => string): Generator<T> {
  const left = new Map<string, T>();
  for (const each of candidates) if (!left.has(nameOf(each))) left.set(nameOf(each), each);
  for (let count = 0; count < MOST_CANDIDATES; count++) {
    const name = nearest(written, left.keys());
    if (name === undefined) return;
    yield left.get(name) as T;
    left.delete(name);
  }
}
