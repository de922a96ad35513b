/**
 * What a step of a migration is. Each belongs to one boundary between releases, and `to` is the first release with the
 * new spelling: 14, 15, 16, 17, 19, 20, 21 or 22.
 *
 * At a boundary the text is parsed under the old release, and every op is shown to the steps that name it. Their edits
 * are applied together; a step whose edits overlap an earlier one's is skipped, and renames come last. Then each
 * spelling step runs over the resulting text in turn, so an op step may copy types and attributes as they are written.
 */
import type { Analysis } from '../../document/analysis';
import type { Attribute } from '../../ir/attributes';
import type { Type } from '../../ir/types';
import type { Edit } from '../fixes/fix';
import type { OpSite } from './op-site';

/** Why something cannot be carried over safely. It completes "left as it is: ...". */
export interface Left {
  readonly left: string;
}

/** Undefined or no edits where the step has nothing to do. Edits may be anywhere in the text; `\n` is any line break. */
export type Outcome = readonly Edit[] | Edit | Left | undefined;

export interface OpStep {
  readonly to: number;
  /** Full names under the old release (`std.addf`, `builtin.func`). `gpu.*` is a dialect, and `*` every op. */
  readonly ops: readonly string[];
  /** The op is custom or generic (`site.isGeneric`), and has parsed. */
  readonly rewrite: (site: OpSite) => Outcome;
  /** It also takes an op that the old release's tables lack, of which only the text is known. */
  readonly acceptsOpaque?: boolean;
}

/** New op names by old ones, in full. They hold in both forms, and CHECK lines follow them. */
export interface RenameStep {
  readonly to: number;
  readonly names: Readonly<Record<string, string>>;
  readonly when?: (site: OpSite) => boolean;
}

export interface SpellingSite {
  /** Of the whole text under the old release. */
  readonly analysis: Analysis;
  /** The match of the step's pattern, then its groups. */
  readonly groups: readonly string[];
  /** The text read as a type or an attribute of the old release, with aliases resolved. */
  type(): Type | undefined;
  attribute(): Attribute | undefined;
}

/** Respells a type, an attribute or any other words wherever they stand outside comments, in aliases too. */
export interface SpellingStep {
  readonly to: number;
  /** A match starts outside strings. Where it ends with `<`, the text runs on to the matching `>`. */
  readonly pattern: RegExp;
  /** What is nested in the text is respelled afterwards. Gives undefined for a text that is new already. */
  readonly respell: (text: string, site: SpellingSite) => string | Left | undefined;
}

export type Step = OpStep | RenameStep | SpellingStep;

export const left = (reason: string): Left => ({ left: reason });

/** `ops` is a list of names with spaces between. */
export const rewrite = (to: number, ops: string, change: OpStep['rewrite']): OpStep => ({
  to,
  ops: ops.trim().split(/\s+/),
  rewrite: change,
});

export const alsoOpaque = (step: OpStep): OpStep => ({ ...step, acceptsOpaque: true });

export const renameOps = (to: number, names: RenameStep['names'], when?: RenameStep['when']): RenameStep => ({
  to,
  names,
  when,
});

/** Ops that kept their mnemonics in another dialect: `moveOps(15, 'std', 'cf', 'br cond_br')`. */
export const moveOps = (to: number, from: string, dialect: string, mnemonics: string): RenameStep =>
  renameOps(to, Object.fromEntries(mnemonics.split(/\s+/).map((each) => [`${from}.${each}`, `${dialect}.${each}`])));

/** Keys in an op's attribute dictionary or properties. */
export const renameAttributes = (to: number, ops: string, names: Readonly<Record<string, string>>): OpStep =>
  rewrite(to, ops, (site) => Object.entries(names).flatMap(([old, name]) => site.renameAttribute(old, name)));

/** Bare words of an op's custom form, outside its dictionaries. */
export const renameKeywords = (to: number, ops: string, words: Readonly<Record<string, string>>): OpStep =>
  rewrite(to, ops, (site) =>
    site.tokens
      .filter(({ text, start }) => Object.hasOwn(words, text) && !site.isInDictionary(start))
      .map((token) => site.replace(token, words[token.text])),
  );

/** A string is a replacement in which `$1` is the pattern's first group. */
export const respell = (to: number, pattern: RegExp, change: string | SpellingStep['respell']): SpellingStep => ({
  to,
  pattern,
  respell:
    typeof change === 'string'
      ? (text, { groups }) =>
          change.replace(/\$(\d)/g, (_, index) => groups[index] ?? '') + text.slice(groups[0].length)
      : change,
});

/** Ops that are gone, with nothing safe to put in their place. */
export const removedOps = (to: number, ops: string, reason: string): OpStep => rewrite(to, ops, () => left(reason));
