/** Adds what a `gpu.launch_func` needs of other ops: `gpu.container_module` on its module, `kernel` on its callee. */
import { launchMismatch } from '../../hazards/launch/launch-mismatch';
import { AliasDefinition, FileMetadata, type Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { resolveSymbol } from '../../semantics/symbols';
import type { TextBuffer } from '../../text/text-buffer';
import { symbolType } from '../navigation/symbols';
import type { Edit, FixFamily } from './fix';
import { insertLines, textStart } from './insert-lines';
import { insert, matchesBetween } from './item-text';

const CONTAINER = 'gpu.container_module';
const KERNEL = 'gpu.kernel';
/** Indenting takes an edit for each line, so a longer module is wrapped as it stands. */
const MOST_LINES_INDENTED = 2000;

export const ADD_CONTAINER_MODULE: FixFamily = {
  codes: ['invalid-op'],
  changes({ analysis: { buffer }, problem, item }) {
    if (!isLaunch(item) || problem?.missingAttribute !== CONTAINER) return [];
    let module = item.parent;
    while (module && module.name !== 'builtin.module') module = module.parent;
    if (!module || module.attribute(CONTAINER)) return [];
    const edits = module.parent ? addUnitAttribute(buffer, module, CONTAINER) : wrap(buffer, module);
    const title = module.parent ? `Add '${CONTAINER}' to the module` : `Wrap in a module with '${CONTAINER}'`;
    return edits.length > 0 ? [{ title, edits }] : [];
  },
};

export const MARK_KERNEL: FixFamily = {
  codes: ['invalid-op', launchMismatch.code],
  changes({ analysis: { buffer }, problem, item }) {
    if (!isLaunch(item) || problem?.missingAttribute !== KERNEL) return [];
    const reference = item.attribute('kernel');
    const callee = reference?.kind === 'symbol-ref' ? resolveSymbol(item, reference.path) : undefined;
    if (!callee || callee.attribute(KERNEL)) return [];
    const type = symbolType(callee);
    if (type?.kind === 'function' && type.results.length > 0) return [];
    const edits =
      callee.name === 'gpu.func' && callee.form === 'custom'
        ? [insertWords(buffer, attributeClause(buffer, callee)?.start ?? callee.regions[0].start, 'kernel')]
        : addUnitAttribute(buffer, callee, KERNEL);
    return edits.length > 0 ? [{ title: `Mark '@${callee.symbolName}' as a kernel`, edits }] : [];
  },
};

const isLaunch = (item: Item | undefined): item is Operation =>
  item instanceof Operation && item.name === 'gpu.launch_func';

/** For a module or a function. */
function addUnitAttribute(buffer: TextBuffer, op: Operation, name: string): Edit[] {
  const body = op.regions.find(({ length }) => length > 0);
  const entryAt = (offset: number): Edit =>
    insert(offset, /^\s*\}/.test(buffer.slice(offset, Math.min(op.end, offset + 256))) ? name : `${name}, `);
  if (op.form === 'generic') {
    const [match] = body ? matchesBetween(buffer, { start: body.end, end: op.end }, /^\s*\)(\s*\{)?/g) : [];
    if (!match) return [];
    return [match.groups[1] ? entryAt(match.end) : insert(match.end, ` {${name}}`)];
  }
  const clause = attributeClause(buffer, op);
  if (clause) return [entryAt(clause.end)];
  return body ? [insertWords(buffer, body.start, `attributes {${name}}`)] : [];
}

/** Up to its opening brace. */
function attributeClause(buffer: TextBuffer, op: Operation): { start: number; end: number } | undefined {
  const end = op.regions.find(({ length }) => length > 0)?.start ?? op.end;
  return matchesBetween(buffer, { start: op.focusEnd, end }, /(?<![@\w$.])attributes\s*\{/g)[0];
}

const insertWords = (buffer: TextBuffer, offset: number, words: string): Edit =>
  insert(offset, `${/\s/.test(buffer.slice(offset - 1, offset)) ? '' : ' '}${words} `);

/** Aliases and resources must stay outside, so there is no fix where one stands between ops. */
function wrap(buffer: TextBuffer, { regions: [body] }: Operation): Edit[] {
  const staysOutside = (item: Item): boolean => item instanceof AliasDefinition || item instanceof FileMetadata;
  let { first, last } = body;
  while (first && staysOutside(first)) first = first.next;
  while (last && staysOutside(last)) last = last.previous;
  if (!first || !last) return [];
  for (let item: Item | undefined = first; item && item !== last; item = item.next) if (staysOutside(item)) return [];
  const [from, to] = [buffer.lineAt(first.start), buffer.lineAt(last.end)];
  if (first.previous && buffer.lineAt(first.previous.end) === from) return [];
  if (last.next && buffer.lineAt(last.next.start) === to) return [];

  const edits = insertLines(buffer, [
    { before: from, text: `module attributes {${CONTAINER}} {` },
    { before: to + 1, text: '}' },
  ]);
  const step = /[\r\n]\t/.test(buffer.slice(first.start, Math.min(last.end, first.start + 4096))) ? '\t' : '  ';
  for (let line = from; line <= to && to - from < MOST_LINES_INDENTED; line++) {
    if (buffer.lineText(line) !== '') edits.push(insert(textStart(buffer, line), step));
  }
  return edits;
}
