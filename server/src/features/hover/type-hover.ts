/** What to show for a builtin type. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { byteSizeOf } from '../../dialects/common/sizes';
import { addressSpaceOf, spaceNumberOf } from '../../dialects/gpu/attributions';
import type { Analysis } from '../../document/analysis';
import { printAttribute } from '../../ir/print';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import { bitWidth, elementCount } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, type Type } from '../../ir/types';
import { Parser, SyntaxFailure } from '../../syntax/parser';
import { own } from '../../text/own';
import { TextBuffer } from '../../text/text-buffer';
import { counted, inLargerUnit, type Paragraph, sentence } from '../prose';
import { touches } from '../ranges';
import { matchesOnLine, REACH } from './line-matches';

const TYPE_STARTS =
  /(?<![\w%@^#!.$-])(?:(?:memref|vector|tensor|complex)<|(?:index|[su]?i\d+|[bt]?f\d\w*)(?![\w.]|\s*=))/;
/** How many types that start before the cursor are tried: the innermost around it is among the last few. */
const MOST_TRIES = 4;

const NAMED_SPACES: Readonly<Record<string, string>> = {
  global: 'global memory',
  workgroup: 'workgroup (shared) memory',
  private: 'private (per-thread) memory',
};
/** The numbers on which NVIDIA and AMD agree. */
const NUMBERED_SPACES: Readonly<Record<number, string>> = { 1: 'global', 3: 'shared', 4: 'constant', 5: 'private' };

export function builtinTypeAt(analysis: Analysis, offset: number): { type: Type; range: OffsetRange } | undefined {
  const starts = matchesOnLine(analysis.buffer, offset, TYPE_STARTS).filter(({ range }) => range.start <= offset);
  for (const { range } of starts.slice(-MOST_TRIES).reverse()) {
    const found = parseTypeAt(analysis, range.start);
    if (found && touches(found.range, offset)) return found;
  }
  return undefined;
}

export function describeType(type: Type): Paragraph[] {
  switch (type.kind) {
    case 'memref':
      return describeMemRef(type);
    case 'index':
      return [sentence('An integer for sizes and subscripts, as wide as the target chooses.')];
    case 'integer':
      return [sentence(`${type.width}-bit ${type.signedness} integer.`)];
    case 'float':
      return [sentence(`${type.width}-bit float.`)];
    case 'vector':
      return [sentence(`${type.scalable.includes(true) ? 'Size known at run time' : sizeOf(type, type.shape)}.`)];
    case 'tensor':
      return [sentence(`${sizeOf(type, type.shape)}.`)];
    default:
      return [];
  }
}

export function describeMemRef(type: MemRefType): Paragraph[] {
  const { element, shape } = type;
  const isNarrow = (bitWidth(element) ?? 8) < 8;
  const proviso = element.kind === 'index' ? ' with a 64-bit index' : isNarrow ? ' unless packed' : '';
  return [sentence(`${sizeOf(type, shape, proviso)}, in ${spaceOf(type)}.`)];
}

function sizeOf(type: Type, shape: readonly number[] | undefined, proviso = ''): string {
  if (!shape || shape.includes(DYNAMIC)) return 'Size known at run time';
  const elements = counted(elementCount(shape), 'element');
  const bytes = byteSizeOf(type);
  if (bytes === undefined) return elements;
  const larger = inLargerUnit(bytes);
  return `${counted(bytes, 'byte')}${proviso} (${larger ? `${larger}, ` : ''}${elements})`;
}

function spaceOf(type: MemRefType): string {
  if (!type.memorySpace) return 'the default address space';
  const number = spaceNumberOf(type);
  if (number === undefined) {
    return own(NAMED_SPACES, addressSpaceOf(type)) ?? `address space ${printAttribute(type.memorySpace)}`;
  }
  const use = NUMBERED_SPACES[number];
  return `address space ${number}${use ? ` (${use} memory on NVIDIA and AMD)` : ''}`;
}

function parseTypeAt(analysis: Analysis, start: number): { type: Type; range: OffsetRange } | undefined {
  const { buffer, rules } = analysis;
  const { aliases } = analysis.chunkAt(start);
  const text = buffer.slice(start, Math.min(buffer.length, start + REACH));
  const parser = new Parser(
    new TextBuffer(text),
    text.length,
    rules,
    (name) => aliases.get(name)?.definitions[0]?.value,
  );
  try {
    parser.jumpTo(0);
    const type = parser.type();
    return type.kind === 'unknown' ? undefined : { type, range: { start, end: start + parser.previousEnd } };
  } catch (failure) {
    if (failure instanceof SyntaxFailure || failure === NOT_UNDERSTOOD) return undefined;
    throw failure;
  }
}
