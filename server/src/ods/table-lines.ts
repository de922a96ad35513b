/** Reads a built-in table by its lines, so that start-up parses only the specs that a file uses. */
import { type Table, type TableEntry, Unparsed } from './table';

const SECTION = /^\{?"(\w+)":(?:(\d+),|\[|\{)(?:\],)?$/;

/** `text` is as `writeTable` lays it out: a line for each section's start, entry and pooled value. */
export function tableFromLines(text: string): Table {
  const table: Record<string, unknown> = {};
  const pool: Record<string, Unparsed> = {};
  let entries: TableEntry[] = [];
  for (const line of text.split(/\r?\n/)) {
    const end = line.endsWith(',') ? -1 : undefined;
    if (line[0] === '[') {
      const headEnd = line.indexOf('],') + 1;
      const [name, releases] = JSON.parse(`${line.slice(0, headEnd)}]`);
      entries.push([name, releases, new Unparsed(line.slice(headEnd + 1, (end ?? 0) - 1))]);
      continue;
    }
    const section = SECTION.exec(line);
    if (section) {
      entries = [];
      table[section[1]] = section[2] ? Number(section[2]) : entries;
    } else if (line[0] === '"') {
      const keyEnd = line.indexOf('":');
      pool[line.slice(1, keyEnd)] = new Unparsed(line.slice(keyEnd + 2, end));
    }
  }
  return { ...table, pool } as unknown as Table;
}
