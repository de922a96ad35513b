/** Names the numbered address space of a kernel's buffers. Both forms are legal, so this is a refactoring. */

import { spaceNumberOf } from '../../dialects/gpu/attributions';
import type { Analysis } from '../../document/analysis';
import { AliasMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Type } from '../../ir/types';
import type { Value } from '../../ir/value';
import { itemAt } from '../../ir/walk';
import type { Change } from './fix';
import { matchesBetween, matchesIn, replace } from './item-text';
import { namesAddressSpaces, SPACE_NUMBERS } from './spellings/address-spaces';

const ATTRIBUTIONS = /\b(workgroup|private)\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g;

/** For the `workgroup(...)` or `private(...)` around the offset. The types that its buffers' users write follow. */
export function nameAddressSpace(analysis: Analysis, offset: number): Change | undefined {
  const { buffer, rules } = analysis;
  const op = itemAt(analysis.chunkAt(offset).body, offset);
  if (!(op instanceof Operation && op.form === 'custom' && ['gpu.func', 'gpu.launch'].includes(op.name))) return;
  const list = matchesIn(buffer, op, ATTRIBUTIONS).find(({ start, end }) => start <= offset && offset <= end);
  if (!list || !namesAddressSpaces(rules)) return undefined;

  const keyword = list.groups[1];
  const number = SPACE_NUMBERS[keyword];
  const isInSpace = ({ type }: { type: Type }): boolean => type.kind === 'memref' && spaceNumberOf(type) === number;
  const buffers = (op.regions[0]?.arguments ?? []).filter(
    (value) => list.start < value.focusStart && value.focusStart < list.end && isInSpace(value),
  );
  const written = new RegExp(
    `(?<=memref<(?:[^<>]|->|<(?:[^<>]|->)*>)*,\\s*)${number}(?:\\s*:\\s*i\\d+)?(?=\\s*>)`,
    'g',
  );
  const declared = matchesBetween(buffer, list, written);
  const users = usersThroughViews(buffers, isInSpace);
  if (buffers.length === 0 || declared.length !== buffers.length || !users) return undefined;

  const name = `#gpu.address_space<${keyword}>`;
  const matches = [...declared, ...users.flatMap((user) => matchesIn(buffer, user, written))];
  // A value's uses are in the order that they were parsed in, which an edit changes.
  matches.sort((a, b) => a.start - b.start);
  return { title: `Write address space ${number} as '${name}'`, edits: matches.map((match) => replace(match, name)) };
}

/** Undefined where the type is also bound to something that would not change, such as a callee or another buffer. */
function usersThroughViews(
  buffers: readonly Value[],
  isInSpace: (typed: { type: Type }) => boolean,
): Operation[] | undefined {
  const values = new Set<Value | undefined>(buffers);
  const users = new Set<Operation>();
  for (const value of values) {
    for (const { owner } of value?.uses() ?? []) {
      users.add(owner);
      for (const result of owner.results.filter(isInSpace)) values.add(result);
    }
  }
  const canFollow = (user: Operation): boolean =>
    user.isParsed &&
    !user.definition?.isTerminator &&
    user.regions.length === 0 &&
    user.mentions.every((mention) => mention instanceof AliasMention && !mention.name.startsWith('!')) &&
    user.operands.filter(isInSpace).every(({ value }) => values.has(value));
  return [...users].every(canFollow) ? [...users] : undefined;
}
