/** Ops whose operand groups or attributes change together, in either form. */
import type { OffsetRange } from '../../../analysis/diagnostic';
import { integersOf } from '../../../ir/attribute-queries';
import { notUnderstood } from '../../../ir/problem';
import type { Use } from '../../../ir/value';
import { RELEASES } from '../../../ods/load';
import type { Edit } from '../../fixes/fix';
import { nesting } from '../dictionaries';
import type { OpSite } from '../op-site';
import { type Left, left, type OpStep, type Outcome, rewrite } from '../step';

export interface Operand {
  readonly name: string;
  readonly type: string;
}

export type Groups = Record<string, readonly Operand[]>;

/** The whole new text of each entry, by its old name. An empty text removes it. */
export type EntryChanges = Record<string, string>;

const LATER_GROUP_NAMES: Readonly<Record<string, string>> = {
  async: 'asyncOperands',
  asyncOperand: 'asyncOperands',
  gangPrivateOperands: 'privateOperands',
  gangFirstPrivateOperands: 'firstprivateOperands',
  workerNum: 'workerNumOperands',
  vectorLength: 'vectorOperands',
  deviceNumOperand: 'deviceNum',
  operands: 'kernelOperands',
  varPtr: 'var',
  accPtr: 'accVar',
};

/** For a step that asks the tables whether its change has come. */
export const atEachBoundary = (ops: string, change: (site: OpSite, to: number) => Outcome): OpStep[] =>
  RELEASES.slice(1).map((to) => rewrite(to, ops, (site) => change(site, to)));

export function groupsOf(site: OpSite): Groups {
  const { op } = site;
  const sizes = integersOf(op.attribute('operandSegmentSizes') ?? op.attribute('operand_segment_sizes'));
  if (sizes && sizes.length !== op.definition?.operands.length) notUnderstood();
  const operandsIn = (group: string): Operand[] =>
    op.operandGroup(group).map((use) => ({ name: site.name(use), type: site.typeText(use.type) }));
  return Object.fromEntries((op.definition?.operands ?? []).map(({ name }) => [name, operandsIn(name)]));
}

export const rangeOf = (site: OpSite, use: Use): OffsetRange => ({
  start: use.focusStart,
  end: use.focusStart + site.name(use).length,
});

/** `%a, %b : i32, i64` */
export const listed = (operands: readonly Operand[]): string =>
  `${operands.map(({ name }) => name).join(', ')} : ${operands.map(({ type }) => type).join(', ')}`;

/** The index of the token that closes the one at `open`. */
export function closerOf({ tokens }: OpSite, open: number): number {
  let index = open;
  for (let depth = nesting(tokens, index); depth > 0 && index < tokens.length - 1; ) depth += nesting(tokens, ++index);
  return index;
}

/** The indices of the tokens that are outside all brackets, with each opener. */
export function outerTokens(site: OpSite): number[] {
  const found: number[] = [];
  for (let index = 0; index < site.tokens.length; index = closerOf(site, index) + 1) found.push(index);
  return found;
}

export const bracketed = (site: OpSite, open: number): OffsetRange => ({
  start: site.tokens[open].start,
  end: site.tokens[closerOf(site, open)].end,
});

/** Changes entries where they stand, and adds those that the op lacks. */
export function changeEntries(site: OpSite, changes: EntryChanges): Edit[] {
  const names = Object.keys(changes);
  const added = names.flatMap((name) => (!site.entry(name) && changes[name]) || []).join(', ');
  const removed = names.filter((name) => site.entry(name) && !changes[name]);
  // What is added takes the place of something removed, since the dictionary might otherwise go.
  const reused = added ? removed.pop() : undefined;
  const edits = site.removeAttributes(...removed);
  for (const name of names) {
    const [entry, text] = [site.entry(name), name === reused ? added : changes[name]];
    if (entry && text && text !== site.text(entry)) edits.push(site.replace(entry, text));
  }
  if (!added || reused) return edits;
  const usesKeyword = !site.isGeneric && site.dictionaries.length === 0 && site.op.name.startsWith('acc.');
  const end = { start: site.end, end: site.end };
  return [...edits, usesKeyword ? site.replace(end, ` attributes {${added}}`) : site.addAttributes(added)];
}

/** Writes a generic op's operands in the groups of the new release, with their types and sizes. */
export function regroup(site: OpSite, to: number, groups: Groups, changes: EntryChanges = {}): Edit[] | Left {
  const { op, tokens } = site;
  const next = site.next.op(op.name);
  if (!next) return [];
  const placed = next.operands.map((): readonly Operand[] => []);
  for (const [name, operands] of Object.entries(groups)) {
    if (operands.length === 0) continue;
    const places = [name, LATER_GROUP_NAMES[name]].map((each) =>
      next.operands.findIndex((group) => group.name === each),
    );
    const place = places.find((index) => index >= 0);
    if (place === undefined) return left(`'${op.name}' no longer takes the operands '${name}'`);
    placed[place] = operands;
  }
  const [oldKey, key] = [op.definition?.operandSegmentsAttribute, next.operandSegmentsAttribute];
  const sizes = placed.map(({ length }) => length).join(', ');
  const value = to >= 16 ? `array<i32: ${sizes}>` : `dense<[${sizes}]> : vector<${placed.length}xi32>`;
  const written = ['operand_segment_sizes', 'operandSegmentSizes'].find((name) => site.entry(name));
  const entry = written ?? oldKey ?? key;
  const edits = changeEntries(site, entry ? { ...changes, [entry]: key ? `${key} = ${value}` : '' } : changes);
  const operands = placed.flat();
  const names = operands.map(({ name }) => name).join(', ');
  if (names === op.operands.map((use) => site.name(use)).join(', ')) return edits;
  const colon = outerTokens(site).findLast((index) => tokens[index].text === ':') ?? 0;
  if (tokens[colon + 1].text !== '(') return left('its operands change, and its type is an alias');
  return [
    ...edits,
    site.replace(bracketed(site, 0), `(${names})`),
    site.replace(bracketed(site, colon + 1), `(${operands.map(({ type }) => type).join(', ')})`),
  ];
}

/** A generic op that gained or lost operand groups, and needs nothing else. */
export function resizeGroups(site: OpSite, to: number, changes: EntryChanges = {}): Outcome {
  const [old, next] = [site.op.definition, site.next.op(site.op.name)];
  const hasSegments = old?.operandSegmentsAttribute !== undefined;
  const isResized = site.isGeneric && hasSegments && old?.operands.length !== next?.operands.length;
  return isResized ? regroup(site, to, groupsOf(site), changes) : changeEntries(site, changes);
}

interface Clause extends OffsetRange {
  readonly keyword: string;
  /** With the space before it. */
  readonly removal: OffsetRange;
}

/** The `keyword(...)` parts of a custom op. */
export const clausesOf = (site: OpSite): Clause[] =>
  outerTokens(site).flatMap((index) => {
    const { text: keyword, start } = site.tokens[index];
    if (!/^[a-z]\w*$/.test(keyword) || site.tokens[index + 1]?.text !== '(') return [];
    const { end } = bracketed(site, index + 1);
    const before = site.tokens[index - 1]?.end ?? site.op.focusEnd;
    const isSpace = site.text({ start: before, end: start }).trim() === '';
    return [{ keyword, start, end, removal: { start: isSpace ? before : start, end } }];
  });

/** Takes the whole new text of each clause, by its keyword. An empty text removes it. */
export const changeClauses = (site: OpSite, changes: Readonly<Record<string, string>>): Edit[] =>
  clausesOf(site).flatMap((clause) => {
    const text = changes[clause.keyword];
    if (text === undefined || text.replace(/\s/g, '') === site.text(clause).replace(/\s/g, '')) return [];
    return site.replace(text ? clause : clause.removal, text);
  });
