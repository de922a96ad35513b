/** What a step sees of one op, and the edits that steps have in common. */
import type { OffsetRange } from '../../analysis/diagnostic';
import { codeIn, ownStretches, tokensIn, type WrittenToken } from '../../analysis/written-tokens';
import type { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Type } from '../../ir/types';
import type { Use, Value } from '../../ir/value';
import type { Rules } from '../../semantics/rules';
import { resolveOpName } from '../../syntax/op-names';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit } from '../fixes/fix';
import { indentOf } from '../fixes/insert-lines';
import { insert, type Match, remove, replace } from '../fixes/item-text';
import { typesWrittenIn, type WrittenType } from '../reread';
import { type Dictionary, dictionariesIn, type Entry } from './dictionaries';

/** Characters: enough for a line break and deep indentation. */
const LOOKAHEAD = 256;

export interface Boundary {
  /** Of the text under the old release. */
  readonly analysis: Analysis;
  /** The new release. */
  readonly next: Rules;
  freshName(hint: string): string;
}

export class OpSite {
  readonly analysis: Analysis;
  readonly buffer: TextBuffer;
  readonly next: Rules;
  private writtenTokens: WrittenToken[] | undefined;
  private writtenDictionaries: Dictionary[] | undefined;

  constructor(
    readonly op: Operation,
    private readonly boundary: Boundary,
  ) {
    this.analysis = boundary.analysis;
    this.buffer = boundary.analysis.buffer;
    this.next = boundary.next;
  }

  get isGeneric(): boolean {
    return this.op.form === 'generic';
  }

  /** Those after the op's name and outside its regions, without its trailing location. */
  get tokens(): readonly WrittenToken[] {
    if (this.writtenTokens) return this.writtenTokens;
    const all = ownStretches(this.op)
      .flatMap((stretch) => [...tokensIn(this.buffer, stretch)])
      .filter(({ start }) => start >= this.op.focusEnd);
    let open = all.length - 1;
    for (let depth = 0; open > 0; open--) {
      depth += Number(all[open].text === ')') - Number(all[open].text === '(');
      if (depth === 0) break;
    }
    this.writtenTokens = all[open]?.text === '(' && all[open - 1]?.text === 'loc' ? all.slice(0, open - 1) : all;
    return this.writtenTokens;
  }

  /** Where the op ends, before any trailing location. */
  get end(): number {
    const regionEnds = this.op.regions.filter(({ length }) => length > 0).map(({ end }) => end);
    return Math.max(this.tokens.at(-1)?.end ?? this.op.focusEnd, ...regionEnds);
  }

  get nameRange(): OffsetRange {
    return { start: this.op.focusStart, end: this.op.focusEnd };
  }

  get indent(): string {
    return indentOf(this.buffer, this.buffer.lineAt(this.op.start));
  }

  /** The types that it writes, in text order. A type comes before those nested in it. */
  get types(): WrittenType[] {
    return [...typesWrittenIn(this.analysis, this.op)];
  }

  /** Its attribute dictionaries and properties, as written. */
  get dictionaries(): readonly Dictionary[] {
    this.writtenDictionaries ??= dictionariesIn(this.tokens);
    return this.writtenDictionaries;
  }

  /** The site of another op. */
  at(op: Operation): OpSite {
    return new OpSite(op, this.boundary);
  }

  text({ start, end }: OffsetRange): string {
    return this.buffer.slice(start, end);
  }

  /** `%x`, or `%x#1`. */
  name({ name, number }: Use | Value): string {
    return number > 0 ? `${name}#${number}` : name;
  }

  /** As the op spells it, which keeps an alias; or else as MLIR prints it. */
  typeText(type: Type): string {
    const written = this.types.find((each) => each.type === type);
    return written ? this.text(written.range) : printType(type);
  }

  definingOp({ value }: Use): Operation | undefined {
    return value && !value.argumentOf && value.owner instanceof Operation ? value.owner : undefined;
  }

  /** A `%name` that the text does not have. */
  fresh(hint: string): string {
    return this.boundary.freshName(hint);
  }

  /**
   * The first match in the text after the op's name, where comments and the insides of regions read as spaces.
   * `range(n)` is where group `n` stands.
   */
  match(pattern: RegExp): (Match & { range(group: number): OffsetRange }) | undefined {
    const base = this.op.focusEnd;
    let code = '';
    for (const stretch of ownStretches(this.op)) {
      const start = Math.max(base, stretch.start);
      code = code.padEnd(start - base) + codeIn(this.buffer, { start, end: Math.min(stretch.end, this.end) }, 'kept');
    }
    const groups = new RegExp(pattern, `${pattern.flags.replace(/[dg]/g, '')}d`).exec(code);
    if (!groups) return undefined;
    const range = (group: number): OffsetRange => {
      const [start, end] = groups.indices?.[group] ?? [0, 0];
      return { start: base + start, end: base + end };
    };
    return { ...range(0), groups, range };
  }

  replace(range: OffsetRange, text: string): Edit {
    return replace(range, text);
  }

  /** Takes a full name, and keeps the quotes of a generic op, or the lack of a dialect where that still reads. */
  rename(name: string): Edit {
    if (this.isGeneric) return replace(this.nameRange, `"${name}"`);
    const bare = name.slice(name.indexOf('.') + 1);
    const { parent, region } = this.op;
    const owner = this.next.op(parent?.name === 'builtin.func' ? 'func.func' : (parent?.name ?? ''));
    const isBare =
      !this.text(this.nameRange).includes('.') &&
      resolveOpName(this.next, bare, owner?.defaultDialect ?? region?.defaultDialect)?.name === name;
    return replace(this.nameRange, isBare ? bare : name);
  }

  /** Replaces the op from its name on, and keeps its results' names and its location. */
  replaceOp(text: string): Edit {
    return replace({ start: this.op.focusStart, end: this.end }, text);
  }

  /** Adds ops, each on a line of its own with this op's indentation. */
  before(...ops: string[]): Edit {
    return insert(this.op.start, ops.map((op) => `${op}\n${this.indent}`).join(''));
  }

  after(...ops: string[]): Edit {
    const lineEnd = this.buffer.lineEnd(this.buffer.lineAt(this.op.end));
    const endsLine = /^\s*(?:\/\/|$)/.test(this.buffer.slice(this.op.end, lineEnd));
    return insert(endsLine ? lineEnd : this.op.end, ops.map((op) => `\n${this.indent}${op}`).join(''));
  }

  removeOp(): Edit {
    return remove(this.buffer, this.op);
  }

  /** Whether its text runs on with a word that the old release does not read: it has the new syntax already. */
  isFollowedBy(word: string): boolean {
    const [next] = tokensIn(this.buffer, { start: this.end, end: Math.min(this.end + LOOKAHEAD, this.buffer.length) });
    return next?.text === word;
  }

  isInDictionary(offset: number): boolean {
    return this.dictionaries.some(({ start, end }) => start <= offset && offset < end);
  }

  /** `name = value` in one of its dictionaries. */
  entry(name: string): Entry | undefined {
    return this.dictionaries.flatMap(({ entries }) => entries).find((entry) => entry.name === name);
  }

  renameAttribute(name: string, newName: string): Edit[] {
    const entry = this.entry(name);
    return entry ? [replace(entry.key, newName)] : [];
  }

  /** Replaces the value of an attribute that a dictionary has. */
  setAttribute(name: string, value: string): Edit[] {
    const entry = this.entry(name);
    if (!entry) return [];
    return [entry.value ? replace(entry.value, value) : insert(entry.end, ` = ${value}`)];
  }

  /** A dictionary that is left empty goes too. Name all of an op's attributes in one call. */
  removeAttributes(...names: string[]): Edit[] {
    return this.dictionaries.flatMap(({ entries, removal }) => {
      const lastKept = entries.findLastIndex(({ name }) => !names.includes(name));
      if (lastKept < 0) return entries.length > 0 ? replace(removal, '') : [];
      return entries.flatMap(({ name, start, end }, index) => {
        if (!names.includes(name)) return [];
        return replace(
          index < lastKept ? { start, end: entries[index + 1].start } : { start: entries[index - 1].end, end },
          '',
        );
      });
    });
  }

  /**
   * Adds `name = value` entries to the op's last dictionary. Without one, it writes one at `offset`, which by default
   * is before the last `:` outside brackets.
   */
  addAttributes(entries: string, offset?: number): Edit {
    // An op that has the attribute already is not the one that the step expects.
    if (this.entry(entries.split(' ')[0])) notUnderstood();
    const last = this.dictionaries.findLast(({ isProperties }) => isProperties) ?? this.dictionaries.at(-1);
    if (last) return insert(last.entries.at(-1)?.end ?? last.start + 1, (last.entries.length ? ', ' : '') + entries);
    let depth = 0;
    let place = this.end;
    this.tokens.forEach(({ text }, index) => {
      depth += Number('([<{'.includes(text)) - Number(')]>}'.includes(text));
      if (text === ':' && depth === 0) place = this.tokens[index - 1]?.end ?? this.op.focusEnd;
    });
    return insert(offset ?? place, ` {${entries}}`);
  }
}
