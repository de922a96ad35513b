/**
 * flang spells out a record, with all that it holds, wherever it is used: often kilobytes, on every line. This reads
 * each such spelling once, and records that all spellings of one record must agree.
 */
import { nominalOf } from '../../ir/type-queries';
import { dialectType, type Type } from '../../ir/types';
import type { Language } from '../../syntax/language';
import type { Parser } from '../../syntax/parser';
import { elementOf, hasMembers, recordBody, recordName } from './type-queries';

interface Reading {
  readonly type: Type;
  /** The name of each record in it, with a type that stands for that record's own members. */
  readonly records: readonly (readonly [name: string, members: Type])[];
}

const MOST_REMEMBERED = 256;
const readings = new WeakMap<Language, Map<string, Reading>>();
const insideFirType = new WeakSet<Parser>();

/** Reads the `<...>` of the type `name` with `parse`. */
export function parseRemembered(parser: Parser, name: string, parse: () => Type): Type {
  if (insideFirType.has(parser) || !parser.item || !parser.is('<')) return parse();
  const remembered = readings.get(parser.language) ?? new Map<string, Reading>();
  readings.set(parser.language, remembered);
  const { start, end, depth, dialectBody } = parser;
  const mentionCount = parser.mentions.length;
  // Only a body that has been skipped need not be read. The depth decides whether the nesting limit is reached.
  const key = dialectBody?.start === start ? `${depth}${name}${parser.source(start, dialectBody.end)}` : '';
  let reading = remembered.get(key);
  if (!reading) {
    insideFirType.add(parser);
    try {
      reading = readingOf(parse());
    } finally {
      insideFirType.delete(parser);
    }
    // One that names an alias may mean something else next time.
    if (key && reading.records.length > 0 && parser.mentions.length === mentionCount) {
      if (remembered.size === MOST_REMEMBERED) remembered.clear();
      remembered.set(key, reading);
    }
  }
  for (const [record, members] of reading.records) {
    parser.mentionNamedType(`fir.${record}`, members, start, end, 'cannot redefine record type members');
  }
  return reading.type;
}

function readingOf(type: Type): Reading {
  const records: [string, Type][] = [];
  const parts = new Set([type]);
  for (const part of parts) {
    if (!hasMembers(part)) {
      parts.add(elementOf(part) ?? part);
      continue;
    }
    const { lengths, fields } = recordBody(part);
    const all = [...lengths, ...fields];
    for (const member of all) parts.add(member.type);
    const own = all.map((member) => [member.name, nominalOf(member.type)]);
    const members = dialectType('fir.type', { lengthCount: lengths.length, own });
    if (members.exact) records.push([recordName(part) ?? '', members]);
  }
  return { type, records };
}
