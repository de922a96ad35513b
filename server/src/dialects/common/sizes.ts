/** How much memory a type takes under LLVM's default data layout, with a 64-bit `index`. */
import { elementCount } from '../../ir/type-queries';
import { DYNAMIC, type Type } from '../../ir/types';

/** Undefined where it is not known before run time. For a memref, its elements count, and no gaps between them. */
export function byteSizeOf(type: Type): number | undefined {
  switch (type.kind) {
    case 'index':
      return 8;
    case 'integer':
    case 'float':
      return padded(type.width);
    case 'complex':
      return times(2, byteSizeOf(type.element));
    case 'vector': {
      const { shape, element, scalable } = type;
      const width = 'width' in element ? element.width : times(8, byteSizeOf(element));
      if (!width || scalable.includes(true)) return undefined;
      return elementCount(shape.slice(0, -1)) * padded((shape.at(-1) ?? 1) * width);
    }
    case 'memref':
      if (!type.shape || type.shape.includes(DYNAMIC) || type.element.kind === 'memref') return undefined;
      return times(elementCount(type.shape), byteSizeOf(type.element));
    default:
      return undefined;
  }
}

/** The bytes that hold `bits`, rounded up to a power of two. */
const padded = (bits: number): number => 2 ** Math.ceil(Math.log2(Math.ceil(bits / 8)));

const times = (count: number, size: number | undefined): number | undefined => size && count * size;
