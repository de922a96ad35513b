/** What to show for a builtin type. */

import { byteSizeOf } from '../../dialects/common/sizes';
import { addressSpaceOf, spaceNumberOf } from '../../dialects/gpu/attributions';
import type { Analysis } from '../../document/analysis';
import { printAttribute } from '../../ir/print';
import { bitWidth, elementCount } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, type Type } from '../../ir/types';
import { own } from '../../text/own';
import { counted, inLargerUnit, type Paragraph, sentence } from '../prose';
import { touches } from '../ranges';
import { typeReader, type WrittenType } from '../reread';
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

export function builtinTypeAt(analysis: Analysis, offset: number): WrittenType | undefined {
  const starts = matchesOnLine(analysis.buffer, offset, TYPE_STARTS).filter(({ range }) => range.start <= offset);
  for (const {
    range: { start },
  } of starts.slice(-MOST_TRIES).reverse()) {
    const found = typeReader(analysis, { start, end: Math.min(analysis.buffer.length, start + REACH) })(start);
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
