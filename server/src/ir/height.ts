/** How deeply a type or attribute nests once its aliases are expanded. */
import type { Attribute } from './attributes';
import type { Parameter, Type } from './types';

/** Each value is measured once: where each alias uses the one before twice, a plain walk takes exponential time. */
const heights = new WeakMap<Type | Attribute, number>();

/** 0 for what holds no other type or attribute. */
export function heightOf(value: Type | Attribute): number {
  if (value.kind === 'type-attr') return heightOf(value.value);
  let height = heights.get(value);
  if (height !== undefined) return height;
  height = 1 + tallestOf(partsOf(value));
  if (height > 0) heights.set(value, height);
  return height;
}

function tallestOf(part: Parameter): number {
  if (typeof part !== 'object') return -1;
  if ('id' in part) return heightOf(part);
  let tallest = -1;
  for (const each of part) tallest = Math.max(tallest, tallestOf(each));
  return tallest;
}

function partsOf(value: Type | Attribute): Parameter {
  switch (value.kind) {
    case 'function':
      return [value.inputs, value.results];
    case 'tensor':
      return [value.element, value.encoding];
    case 'memref':
      return [value.element, value.layout, value.memorySpace];
    case 'tuple':
      return value.elements;
    case 'array':
      return value.abridged ?? value.elements;
    case 'dictionary':
      return value.entries.map((entry) => entry.value);
    case 'dialect-type':
    case 'dialect-attr':
      return Object.values(value.parameters);
    case 'string':
    case 'elements':
    case 'opaque-attr':
      return value.type;
    default:
      return 'element' in value ? value.element : undefined;
  }
}
