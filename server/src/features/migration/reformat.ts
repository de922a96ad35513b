/** Writes an op that was read under one release in the assembly format of the next. */
import { tokensIn } from '../../analysis/written-tokens';
import { printAttribute, printName } from '../../ir/print';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { RegisteredOp } from '../../semantics/rules';
import { type FormatElement, parseFormat, unqualified } from '../../syntax/format/grammar';
import { TextBuffer } from '../../text/text-buffer';
import type { OpSite } from './op-site';
import { groupsUnder, restored } from './steps/tables';

/** Stands for a part that cannot be written. No op's text has it. */
const UNWRITABLE = '\0';
const DICTIONARY = '\x01';

/** What follows the op's name. Undefined where a part of the op has no sure place in the new format. */
export function reformatted(site: OpSite, next: RegisteredOp): string | undefined {
  const { op } = site;
  const groups = groupsUnder(op, next);
  const format = next.spec.assemblyFormat;
  if (!groups || format === undefined || op.regions.length > 0 || op.successors.length > 0) return undefined;
  if (op.attributes.some(({ name }) => op.definition?.declares(name) && !next.declares(name))) return undefined;
  const old = site.text({ start: op.focusEnd, end: site.end });
  const text = new FormatWriter(site, next, groups).write(parseFormat(format));
  return text.includes(UNWRITABLE) || old.includes('//') ? undefined : withLayoutOf(old, text);
}

class FormatWriter {
  private readonly groups = new Map<string, readonly Use[]>();
  private readonly written = new Set<string | undefined>();

  constructor(
    private readonly site: OpSite,
    private readonly next: RegisteredOp,
    groups: readonly (readonly Use[])[],
  ) {
    for (const [index, { name }] of next.operands.entries()) this.groups.set(name, groups[index]);
    this.written.add(site.op.definition?.operandSegmentsAttribute);
  }

  write(elements: readonly FormatElement[]): string {
    const text = this.sequence(elements);
    const entries = this.site.op.attributes
      .filter(({ name }) => !this.written.has(name))
      .map(({ name, value }) => {
        const entry = this.site.entry(name);
        const spec = this.next.spec.attributes.find((each) => each.name === name);
        const stored = spec && restored(this.site.op, spec, this.site.next);
        if (entry && !stored) return this.site.text(entry);
        return value.kind === 'unit' ? printName(name) : `${printName(name)} = ${stored ?? printAttribute(value)}`;
      });
    const keyword = this.next.spec.assemblyFormat?.includes('attr-dict-with-keyword') ? ' attributes' : '';
    return text.replace(` ${DICTIONARY}`, () => (entries.length > 0 ? `${keyword} {${entries.join(', ')}}` : ''));
  }

  private sequence(elements: readonly FormatElement[]): string {
    return elements
      .map((element) => this.element(element))
      .reduce((text, part) => {
        const isTight = /^[,)\]>]/.test(part) || /[([<]$/.test(text) || (/^[([<]/.test(part) && /\w$/.test(text));
        return part === '' ? text : `${text}${isTight && part !== DICTIONARY ? '' : ' '}${part}`;
      }, '');
  }

  private element(element: FormatElement): string {
    switch (element.kind) {
      case 'whitespace':
        return '';
      case 'literal':
        return element.text;
      case 'variable':
        return this.variable(element.name, false);
      case 'optional': {
        const { anchor, present, absent } = element;
        const isPresent = anchor !== undefined && this.has(anchor) === present.includes(anchor);
        return this.sequence(isPresent ? present : absent).trimStart();
      }
      case 'oilist':
        return element.clauses
          .filter(({ elements }) => elements.some((each) => this.has(each)))
          .map(({ keyword, elements }) => this.sequence([{ kind: 'literal', text: keyword }, ...elements]).trimStart())
          .join(' ');
      case 'directive':
        return this.directive(element.name, element.arguments);
      default:
        return UNWRITABLE;
    }
  }

  private directive(name: string, [first, second]: readonly FormatElement[]): string {
    if (name.startsWith('attr-dict')) return DICTIONARY;
    if (name === 'operands')
      return [...this.groups.values()]
        .flat()
        .map((use) => this.site.name(use))
        .join(', ');
    if (name === 'qualified') return first.kind === 'variable' ? this.variable(first.name, true) : this.element(first);
    if (name === 'type') return this.types(first).join(', ');
    if (name !== 'functional-type') return UNWRITABLE;
    const results = this.types(second);
    return `(${this.types(first).join(', ')}) -> ${results.length === 1 ? results[0] : `(${results.join(', ')})`}`;
  }

  private has(given: FormatElement): boolean {
    const element = unqualified(given);
    if (element.kind === 'directive' && element.name === 'type') return this.types(element.arguments[0]).length > 0;
    if (element.kind === 'custom') return element.arguments.some((each) => this.has(each));
    if (element.kind !== 'variable') return false;
    return Boolean(this.groups.get(element.name)?.length) || this.site.op.attribute(element.name) !== undefined;
  }

  private types(element: FormatElement): string[] {
    const { op } = this.site;
    const name = 'name' in element ? element.name : '';
    const { results } = this.next;
    const index = results.findIndex((each) => each.name === name);
    let values: readonly { type: Type }[] | undefined = this.groups.get(name);
    if (element.kind === 'directive') values = name === 'operands' ? [...this.groups.values()].flat() : op.results;
    else if (index >= 0 && results.length === 1) values = op.results;
    else if (index >= 0) values = op.definition?.declares(name) ? op.resultGroup(name) : undefined;
    return values?.map(({ type }) => (type.kind === 'unknown' ? UNWRITABLE : this.site.typeText(type))) ?? [UNWRITABLE];
  }

  private variable(name: string, isQualified: boolean): string {
    const { op } = this.site;
    const uses = this.groups.get(name);
    if (uses) return uses.map((use) => this.site.name(use)).join(', ');
    const spec = this.next.spec.attributes.find((each) => each.name === name);
    const value = op.attribute(name);
    if (!spec || !value) return spec?.optional ? '' : UNWRITABLE;
    this.written.add(name);
    if (spec.syntax === 'unit') return '';
    if (spec.syntax === 'symbolName') return UNWRITABLE;
    if (spec.syntax === 'enum') return op.enumKeyword(name) ?? UNWRITABLE;
    const text = restored(op, spec, this.site.next) ?? printAttribute(value);
    if (isQualified) return text;
    if (spec.definition) return text.replace(/^#\w+<\w+ (.*)>$/s, '$1').replace(/^#\w+\.[\w.]+(?=<)/, '');
    if (text.startsWith('array<')) return text.replace(/^array<\w+:? ?(.*)>$/s, '[$1]');
    return spec.valueType ? text.replace(/ : \w+$/, '') : text;
  }
}

/** Keeps the old text, with its spaces and line breaks, as far as the tokens agree from each end. */
function withLayoutOf(old: string, text: string): string {
  const [before, after] = [old, text].map((each) => [
    ...tokensIn(new TextBuffer(each), { start: 0, end: each.length }),
  ]);
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head].text === after[head].text) head++;
  let tail = 0;
  while (head + tail < most && before.at(-tail - 1)?.text === after.at(-tail - 1)?.text) tail++;
  const middle = text.slice(after[head - 1]?.end ?? 0, after[after.length - tail]?.start);
  return (
    old.slice(0, before[head - 1]?.end ?? 0) + middle + old.slice(before[before.length - tail]?.start ?? old.length)
  );
}
