/** Questions that verifiers ask about types. */
import type { Attribute } from './attributes';
import { DYNAMIC, type FunctionType, memRefType, type ShapedType, type Type, tensorType, vectorType } from './types';

/** Whether two types are certainly not the same. Opaque bodies may spell one type in two ways. */
export function differ(a: Type, b: Type): boolean {
  if (a === b) return false;
  if (a.exact && b.exact) return true;
  if (a.kind === 'unknown' || b.kind === 'unknown') return false;
  if (nominalOf(a) !== a || nominalOf(b) !== b) return differ(nominalOf(a), nominalOf(b));
  if (isOfDialect(a) && isOfDialect(b)) return a.name !== b.name || differInBuiltinTypes(a.text, b.text);
  if (a.kind !== b.kind) return true;
  if (a.kind === 'function' && b.kind === 'function') return functionsDiffer(a, b);
  if (!isShaped(a) || !isShaped(b)) return false;
  if (String(a.shape) !== String(b.shape) || differ(a.element, b.element)) return true;
  if (a.kind === 'tensor' && b.kind === 'tensor') return attributesDiffer(a.encoding, b.encoding);
  if (a.kind !== 'memref' || b.kind !== 'memref') return false;
  return attributesDiffer(a.layout, b.layout) || attributesDiffer(a.memorySpace, b.memorySpace);
}

export const nominalOf = (type: Type): Type => (type.kind === 'dialect-type' && type.nominal) || type;

/** A scalar type, or the shape of a container. The type of a number is left out: a dialect may convert the number. */
const BUILTIN_PART =
  /(?<=[^\w.#!$]|[\d?*]x)(?<!\d:)(?:[su]?i\d+|bf16|tf32|f\d+(?:E\w+)?|index)\b|\b(?:tensor|vector|memref)<(?:[\d?]+x)*/g;

/** Whether two bodies are spelt alike but for the builtin types in them, which have one spelling each. */
function differInBuiltinTypes(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.replace(/\s+/g, ''));
  return first !== second && first.replace(BUILTIN_PART, '_') === second.replace(BUILTIN_PART, '_');
}

/** Each pair is compared once: where each alias uses the one before twice, a plain walk takes exponential time. */
const mayBeSame = new WeakMap<Type, WeakSet<Type>>();

function functionsDiffer(a: FunctionType, b: FunctionType): boolean {
  if (mayBeSame.get(a)?.has(b)) return false;
  if (listsDiffer(a.inputs, b.inputs) || listsDiffer(a.results, b.results)) return true;
  mayBeSame.set(a, (mayBeSame.get(a) ?? new WeakSet()).add(b));
  return false;
}

export const listsDiffer = (a: readonly Type[], b: readonly Type[]): boolean =>
  a.length !== b.length || a.some((type, index) => differ(type, b[index]));

/** Whether two attributes, either of which may be absent, are certainly not the same. */
export function attributesDiffer(a: Attribute | undefined, b: Attribute | undefined): boolean {
  if (a === b) return false;
  // Two objects may be one attribute, where only one of them was written with a default parameter spelt out.
  if (a?.kind === 'dialect-attr' && b?.kind === 'dialect-attr' && a.text === b.text) return false;
  if (!a || !b || (a.exact && b.exact)) return true;
  // A dialect that we do not know may give one attribute two mnemonics.
  if (a.kind === 'opaque-attr' && b.kind === 'opaque-attr') return dialectOf(a.name) !== dialectOf(b.name);
  return 'name' in a && 'name' in b ? a.name !== b.name : a.kind !== b.kind;
}

const dialectOf = (name: string): string => name.split('.', 1)[0];

export const typesOf = (values: readonly { readonly type: Type }[]): Type[] => values.map((value) => value.type);

export const isShaped = (type: Type): type is ShapedType =>
  type.kind === 'vector' || type.kind === 'memref' || type.kind === 'tensor';

/** Whether we cannot see into this type, so that it may satisfy any interface. */
export const isOpaque = (type: Type): boolean => type.kind === 'opaque-type' || type.kind === 'unknown';

export const isOfDialect = (type: Type): type is Extract<Type, { text: string }> =>
  type.kind === 'dialect-type' || type.kind === 'opaque-type';

export const isDialectType = (type: Type, name: string): boolean => isOfDialect(type) && type.name === name;

/** An integer of any signedness, and of `width` where given. */
export const isInteger = (type: Type, width?: number): boolean =>
  type.kind === 'integer' && (width === undefined || type.width === width);

export const isSignless = (type: Type, width?: number): boolean =>
  type.kind === 'integer' && type.signedness === 'signless' && (width === undefined || type.width === width);

export const elementTypeOrSelf = (type: Type): Type => (isShaped(type) ? type.element : type);

/** The width of an integer or float type. */
export const bitWidth = (type: Type): number | undefined =>
  type.kind === 'integer' || type.kind === 'float' ? type.width : undefined;

export const shapeOf = (type: Type): readonly number[] | undefined => (isShaped(type) ? type.shape : undefined);

export const hasStaticShape = (type: Type): boolean => shapeOf(type)?.includes(DYNAMIC) === false;

/** The product of a static shape. */
export const elementCount = (shape: readonly number[]): number => shape.reduce((count, size) => count * size, 1);

/** The same container around another element type; for a scalar, that element type. */
export function withElement(type: Type, element: Type): Type {
  if (type.kind === 'vector') return vectorType(type.shape, element, type.scalable);
  if (type.kind === 'tensor') return tensorType(type.shape, element, type.encoding);
  return type.kind === 'memref' ? memRefType(type.shape, element, type.layout, type.memorySpace) : element;
}

/** Whether two shapes can be equal at run time. An unranked one fits any. */
export function shapesAreCompatible(a: readonly number[] | undefined, b: readonly number[] | undefined): boolean {
  if (!a || !b) return true;
  return (
    a.length === b.length && a.every((size, index) => size === b[index] || size === DYNAMIC || b[index] === DYNAMIC)
  );
}
