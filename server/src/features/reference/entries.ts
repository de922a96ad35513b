/**
 * The entries in `server/data/reference/`. Each is a line `name: description`, then its examples, indented by two
 * spaces. A line `or` separates examples: the newest spelling comes first.
 */
import { DESCRIBED_DIALECTS, readReferenceText } from '../../ods/reference-text';

export interface Entry {
  readonly description: string;
  readonly examples: readonly string[];
}

const dialects = new Map<string, ReadonlyMap<string, Entry>>();

/** By name, with the `!` of a type or the `#` of an attribute. */
export function entriesOf(dialect: string): ReadonlyMap<string, Entry> | undefined {
  if (!DESCRIBED_DIALECTS.includes(dialect)) return undefined;
  if (!dialects.has(dialect)) dialects.set(dialect, parseEntries(readReferenceText(dialect)));
  return dialects.get(dialect);
}

function parseEntries(text: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const matches = text.replaceAll('\r', '').matchAll(/^(\S+): (.+)\n((?:(?: {2}.*|or)\n)*)/gm);
  for (const [, name, description, body] of matches) {
    const examples = body.split(/^or\n/m).map((example) => example.replace(/^ {2}/gm, '').trimEnd());
    entries.set(name, { description, examples });
  }
  return entries;
}
