/** Replaces a misspelt op, mnemonic, enum case, value, block or alias with the nearest name that can stand there. */
import { AliasMention } from '../../ir/item';
import { Operation, Successor } from '../../ir/operation';
import type { Anchor } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import { Use, type Value } from '../../ir/value';
import { nearest } from '../../text/nearest';
import { focusOf } from '../ranges';
import type { Change, FixFamily } from './fix';
import { replace } from './item-text';
import { valuesBefore } from './visible-values';

const WORD = /^(?:"([^"\\]*)"|[\w$.]+)/;

export const NEAREST_WORD: FixFamily = {
  changes({ analysis: { buffer, rules }, item, problem }) {
    const meant = problem?.meant;
    if (!meant) return [];
    const parents = problem.code === 'unknown-op' ? rules.op(meant)?.spec.parents : undefined;
    const parent = item?.region?.owner;
    if (parents && parent?.definition && !parents.includes(parent.name)) return [];
    const from = problem.at.focusStart;
    const [token, quoted] = WORD.exec(buffer.slice(from, buffer.lineEnd(buffer.lineAt(from)))) ?? [];
    if (!token) return [];
    const text = quoted === undefined && /^[a-z_][\w$.]*$/i.test(meant) ? meant : `"${meant}"`;
    const edits = [replace({ start: from, end: from + token.length }, text)];
    return [{ title: `Replace '${quoted ?? token}' with '${meant}'`, edits }];
  },
};

export const NEAREST_VALUE: FixFamily = {
  codes: ['undefined-value'],
  changes({ problem }) {
    const use = problem?.at;
    if (!(use instanceof Use) || use.value?.name === use.name) return [];
    const uses = use.owner.operands.filter(({ name }) => name === use.name);
    const fitting = valuesBefore(use.owner).filter((value) => uses.every((each) => fits(value, each)));
    return renaming(uses, use.name, fitting);
  },
};

export const NEAREST_BLOCK: FixFamily = {
  codes: ['undefined-block'],
  changes({ item, problem }) {
    const successor = problem?.at;
    if (!(successor instanceof Successor && item instanceof Operation && item.region)) return [];
    const { labels, entryBlock } = item.region;
    const mentions = item.successors.filter(({ name }) => name === successor.name);
    return renaming(
      mentions,
      successor.name,
      labels.filter((label) => label !== entryBlock),
    );
  },
};

export const NEAREST_ALIAS: FixFamily = {
  codes: ['undefined-alias'],
  changes({ analysis, item, problem }) {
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

function renaming(mentions: readonly Anchor[], written: string, candidates: readonly { name: string }[]): Change[] {
  const meant = nearest(
    written,
    candidates.map(({ name }) => name),
  );
  if (!meant) return [];
  return [{ title: `Replace '${written}' with '${meant}'`, edits: mentions.map((at) => replace(focusOf(at), meant)) }];
}
