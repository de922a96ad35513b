/**
 * Tries a fix before it is offered. The edited item is analysed in an excerpt of its chunk, with the ops around it and
 * the definitions that it names, so a trial costs the same in a file of any size.
 */
import { Analysis } from '../../document/analysis';
import type { DiagnosticCode } from '../../ir/diagnostic-codes';
import { AliasMention, type Item, SymbolMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Problem } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { itemAt } from '../../ir/walk';
import { blockNamed } from '../../semantics/scope';
import { resolveSymbol } from '../../semantics/symbols';
import { applyEdits, type Edit } from './fix';

/** Mistakes of their own, which the excerpt may also cause by what it leaves out. */
const ABOUT_OTHER_TEXT: readonly DiagnosticCode[] = [
  'undefined-value',
  'undefined-block',
  'undefined-symbol',
  'missing-terminator',
];
/** In UTF-16 units. The regions of a longer op are cut down like those around it. */
const LONGEST_WHOLE_OP = 1 << 16;
const DUMP_HEADER = '// -----// IR Dump After Pass //----- //\n';

/** The errors that cast doubt on what an item itself says. */
export const ownErrorsOf = ({ problems, syntaxError }: Item): Problem[] =>
  (syntaxError ? [syntaxError] : problems).filter(
    ({ severity, code }) => severity === 'error' && !ABOUT_OTHER_TEXT.includes(code),
  );

/**
 * The item as it reads after the edits, which are all outside its regions. Undefined where it then does not parse, or
 * has an error that it had not before. `named` is the definition that the edits bring in.
 */
export function tryEdits(analysis: Analysis, item: Item, edits: readonly Edit[], named?: Item): Item | undefined {
  const edited = readEdited(analysis, item, edits, named);
  if (!edited || edited.syntaxError) return undefined;
  const known = ownErrorsOf(item).map(({ message }) => message);
  return ownErrorsOf(edited).every(({ message }) => known.includes(message)) ? edited : undefined;
}

/** The item as it reads after the edits, whatever its errors. Edits to the definitions that it names count too. */
export function readEdited(analysis: Analysis, item: Item, edits: readonly Edit[], named?: Item): Item | undefined {
  const { text, start } = excerptOf(analysis, item, edits, named);
  const release = { value: analysis.release.release, origin: 'a fix' };
  const trial = new Analysis(text, { ...analysis.environment, release }).finish();
  const edited = itemAt(trial.chunkAt(start).body, start);
  return edited?.start === start ? edited : undefined;
}

/** `start` is where the item is in `text`. */
function excerptOf(
  analysis: Analysis,
  item: Item,
  edits: readonly Edit[],
  named: Item | undefined,
): { text: string; start: number } {
  const { buffer } = analysis;
  const chunk = analysis.chunkAt(item.start);
  const kept = [...contextOf(item, named)].sort((a, b) => a.start - b.start);
  let text = chunk.role === 'source' ? '' : DUMP_HEADER;
  let start = 0;

  const copy = (from: number, to: number): void => {
    const inside = edits.filter((edit) => from <= edit.start && edit.end <= to);
    const moved = inside.map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from }));
    text += applyEdits(buffer.slice(from, to), moved);
  };
  const write = (region: Region): void => {
    for (const each of kept.filter((other) => other.region === region)) {
      if (each === item) start = text.length;
      const isWhole = each === item && each.end - each.start <= LONGEST_WHOLE_OP;
      let from = each.start;
      for (const inner of isWhole ? [] : writtenRegionsOf(each)) {
        copy(from, inner.start);
        text += '{\n';
        write(inner);
        text += '}';
        from = inner.end;
      }
      copy(from, Math.max(from, each.end));
      text += '\n';
    }
  };
  write(chunk.body);
  return { text, start };
}

function contextOf(item: Item, named: Item | undefined): Set<Item> {
  const ends = item instanceof Operation ? writtenRegionsOf(item).map(({ last }) => last) : [];
  // What follows an op shows that it is no terminator.
  const kept = new Set([item, item.next, named, ...ends, ...definitionsNamedBy(item)].filter((each) => !!each));
  for (const each of kept) {
    const { region } = each;
    // Without its first item, a region would begin with another block.
    const around = [region?.parent && region.owner, region?.parent && region.first, region?.blockOf(each)];
    const aliases = each.mentions.map((mention) => mention instanceof AliasMention && mention.alias?.definitions[0]);
    for (const other of [...around, ...aliases]) if (other && other.end > other.start && other.region) kept.add(other);
  }
  return kept;
}

function definitionsNamedBy(op: Item): (Item | undefined)[] {
  if (!(op instanceof Operation)) return [];
  const references = op.mentions.filter((each) => each instanceof SymbolMention).filter((each) => !each.isDefinition);
  return [
    ...op.operands.map(({ value }) => value?.owner),
    ...op.successors.map(({ name }) => op.region && blockNamed(op.region, name)),
    ...references.map(({ path }) => resolveSymbol(op, path)),
  ];
}

const writtenRegionsOf = (item: Item): Region[] =>
  item instanceof Operation ? item.regions.filter(({ length }) => length > 0).sort((a, b) => a.start - b.start) : [];
