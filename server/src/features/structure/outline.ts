/** A document's symbols, nested as its ops are, and in a pass dump under their pass. */

import type { Pass } from '../../../../shared/messages';
import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import type { Region } from '../../ir/region';
import { walk } from '../../ir/walk';
import { printable, shorten } from '../../text/printable';
import type { TextBuffer } from '../../text/text-buffer';
import { ACC_CONSTRUCTS } from '../drawings/acc-data';
import { isFunction } from '../navigation/callee';
import { matcherFor } from '../navigation/symbol-search';
import { definerOfName, isKernel, symbolNameRange, symbolType } from '../navigation/symbols';
import { focusOf } from '../ranges';
import { passIn, titleOf } from './passes';

export interface OutlineEntry {
  /** Without its `@`, and never blank. A module that has no name is called `module`, and an OpenACC construct by its op. */
  readonly name: string;
  readonly isNamed: boolean;
  readonly kind: 'pass' | 'module' | 'kernel' | 'function' | 'global' | 'other';
  /** `kernel`, `kernel module` or the op's name, then its type. For a pass, its argument and what it ran on. */
  readonly detail: string;
  readonly range: OffsetRange;
  readonly nameRange: OffsetRange;
  readonly children: readonly OutlineEntry[];
}

export type SymbolEntry = Omit<OutlineEntry, 'children'>;

export interface FlatEntry extends OutlineEntry {
  /** The name of the nearest named symbol or pass around it. */
  readonly container: string | undefined;
}

const LONGEST_DETAIL = 200;

export function outline(analysis: Analysis): OutlineEntry[] {
  const { chunks, buffer } = analysis;
  return chunks.flatMap((chunk) => {
    const pass = passIn(chunk, analysis);
    const entries = entriesIn(buffer, [chunk.body]);
    return pass ? [entryForPass(pass, entries)] : entries;
  });
}

/** The passes and named symbols, outer first. */
export function flatten(entries: readonly OutlineEntry[], container?: string): FlatEntry[] {
  return entries.flatMap((entry) =>
    entry.isNamed || entry.kind === 'pass'
      ? [{ ...entry, container }, ...flatten(entry.children, entry.name)]
      : flatten(entry.children, container),
  );
}

/** The symbols whose names have the query's characters in order, in any case. Clients rank them. */
export function findSymbols(analysis: Analysis, query: string): FlatEntry[] {
  const matches = matcherFor(query);
  return flatten(outline(analysis)).filter(({ name, isNamed }) => isNamed && matches(name));
}

function entriesIn(buffer: TextBuffer, regions: readonly Region[]): OutlineEntry[] {
  const entries: OutlineEntry[] = [];
  for (const region of regions) {
    walk(region, (item) => {
      const isListed =
        item instanceof Operation &&
        (item.symbolName === undefined
          ? item.name === 'builtin.module' || ACC_CONSTRUCTS.includes(item.name)
          : definerOfName(item) === item);
      if (isListed) entries.push(entryFor(buffer, item));
      return !isListed;
    });
  }
  return entries;
}

function entryForPass(pass: Pass<OffsetRange>, children: OutlineEntry[]): OutlineEntry {
  const { argument, target } = pass;
  const detail = [
    pass.hasChanged === false && '(no change)',
    argument,
    target && `on ${target.name}`,
    target?.symbol && `@${target.symbol}`,
  ];
  return {
    name: printable(titleOf(pass)),
    isNamed: false,
    kind: 'pass',
    detail: printable(shorten(detail.filter(Boolean).join(' '), LONGEST_DETAIL)),
    range: pass.range,
    nameRange: pass.headerRange,
    children,
  };
}

function entryFor(buffer: TextBuffer, op: Operation): OutlineEntry {
  return { ...describeSymbol(buffer, op), children: entriesIn(buffer, op.regions) };
}

export function describeSymbol(buffer: TextBuffer, op: Operation): SymbolEntry {
  const { symbolName } = op;
  const name = printable(symbolName ?? (ACC_CONSTRUCTS.includes(op.name) ? op.name : 'module'));
  const kind = kindOf(op);
  const type = symbolType(op);
  const label =
    kind === 'kernel' ? kind : kind === 'module' && op.attribute('gpu.kernel_module') ? 'kernel module' : op.name;
  const detail = `${label} ${type ? printType(type) : ''}`;
  return {
    name: name.trim() === '' ? `"${name}"` : name,
    isNamed: symbolName !== undefined,
    kind,
    detail: printable(shorten(detail.trim(), LONGEST_DETAIL)),
    range: { start: op.start, end: op.end },
    nameRange: symbolName === undefined ? focusOf(op) : symbolNameRange(buffer, op),
  };
}

/** An op that no table has is told by its name. */
export function kindOf(op: Operation): Exclude<OutlineEntry['kind'], 'pass'> {
  if (op.definition?.isSymbolTable || /\.(module|executable|variant)$/.test(op.name)) return 'module';
  if (isFunction(op) || /[._](func|named_sequence)$/.test(op.name)) {
    return isKernel(op) ? 'kernel' : 'function';
  }
  return /\.(global|GlobalVariable)\b/.test(op.name) ? 'global' : 'other';
}
