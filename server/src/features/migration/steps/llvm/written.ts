/** What the llvm dialect's steps ask of an op's text. */
import type { OffsetRange } from '../../../../analysis/diagnostic';
import { integerOf } from '../../../../ir/attribute-queries';
import type { Type } from '../../../../ir/types';
import type { Use } from '../../../../ir/value';
import type { Edit } from '../../../fixes/fix';
import { nesting } from '../../dictionaries';
import type { OpSite } from '../../op-site';
import { type OpStep, rewrite } from '../../step';

/** A step that also sees the ops whose old syntax is not parsed. */
export const rewriteText: typeof rewrite = (...step): OpStep => ({ ...rewrite(...step), acceptsOpaque: true });

/** The index of the op's last `text` token outside brackets, or -1. */
export function lastOuter({ tokens }: OpSite, text: string): number {
  let [found, depth] = [-1, 0];
  tokens.forEach((token, index) => {
    if (depth === 0 && token.text === text) found = index;
    depth += nesting(tokens, index);
  });
  return found;
}

/** The elements of the list that follows the token at `open`, up to its closing bracket or the op's end. */
export function listAfter({ tokens }: OpSite, open: number): OffsetRange[] {
  const elements: OffsetRange[] = [];
  for (let index = open + 1, first = index, depth = 0; depth >= 0 && index <= tokens.length; index++) {
    depth += index < tokens.length ? nesting(tokens, index) : -1;
    if (depth > 0 || (depth === 0 && tokens[index].text !== ',')) continue;
    if (index > first) elements.push({ start: tokens[first].start, end: tokens[index - 1].end });
    first = index + 1;
  }
  return elements;
}

/** The types after the op's last `:`. */
export const trailingTypes = (site: OpSite): OffsetRange[] =>
  lastOuter(site, ':') < 0 ? [] : listAfter(site, lastOuter(site, ':'));

/** The inputs of the function type that ends the op. */
export const inputTypes = (site: OpSite): OffsetRange[] => listAfter(site, lastOuter(site, ':') + 1);

/** Removes an element, not the first, with the comma before it. */
export const dropElement = (list: readonly OffsetRange[], index: number): Edit => ({
  start: list[index - 1].end,
  end: list[index].end,
  text: '',
});

/** Inside another type, one of the dialect may go without its prefix; on its own it may not. */
export const standalone = (site: OpSite, type: Type): string => withPrefix(site.typeText(type));

export const withPrefix = (type: string): string =>
  type.replace(/^(?=(?:ptr|struct|array|func|vec|target|ppc_fp128|x86_mmx|x86_amx)\b)/, '!llvm.');

export function constantOf(site: OpSite, use: Use): number | undefined {
  const op = site.definingOp(use);
  return op?.name.endsWith('.constant') ? integerOf(op.attribute('value')) : undefined;
}
