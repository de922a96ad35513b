/** Questions about FIR's types. Each says no for an opaque type, so a verifier takes its types through `understood`. */
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import { type DialectType, DYNAMIC, type Type } from '../../ir/types';
import { boxedCharacterType, type Member } from './types';

export const isFir = (type: Type | undefined, name: string): boolean =>
  type?.kind === 'dialect-type' && type.name === name;

const parameter = <T>(type: Type, name: string): T | undefined =>
  type.kind === 'dialect-type' && type.name.startsWith('fir.') ? (type.parameters[name] as T) : undefined;

/** What a reference, box, array, vector or type descriptor holds. */
export const elementOf = (type: Type): Type | undefined => parameter(type, 'eleTy');

/** Ends the verifier silently where the type, or the one at its core, is opaque. */
export function understood(type: Type): Type {
  if (type.exact && type.kind !== 'opaque-type') return type;
  for (let part: Type | undefined = type; part; part = elementOf(part)) if (isOpaque(part)) notUnderstood();
  return type;
}

const REFERENCES: ReadonlySet<string> = new Set(['fir.ref', 'fir.ptr', 'fir.heap', 'fir.llvm_ptr']);

/** `fir.ref`, `fir.ptr`, `fir.heap` or `fir.llvm_ptr`. */
export const isReference = (type: Type): boolean => type.kind === 'dialect-type' && REFERENCES.has(type.name);
/** `fir.box` or `fir.class`. */
export const isBox = (type: Type): boolean => isFir(type, 'fir.box') || isFir(type, 'fir.class');
/** A box, or a boxed character or procedure. */
export const isAnyBox = (type: Type): boolean =>
  isBox(type) || isFir(type, 'fir.boxchar') || isFir(type, 'fir.boxproc');
export const isSequence = (type: Type): boolean => isFir(type, 'fir.array');
export const isCharacter = (type: Type): boolean => isFir(type, 'fir.char');
export const isLogical = (type: Type): boolean => isFir(type, 'fir.logical');
export const isRecord = (type: Type): boolean => isFir(type, 'fir.type');
export const isFirInteger = (type: Type): boolean =>
  type.kind === 'integer' || type.kind === 'index' || isFir(type, 'fir.int');
export const isFirComplex = (type: Type): boolean => type.kind === 'complex' && type.element.kind === 'float';
export const isFirVector = (type: Type): boolean => type.kind === 'vector' || isFir(type, 'fir.vector');
/** A number, a logical or a vector. */
export const isTrivial = (type: Type): boolean =>
  isFirInteger(type) || type.kind === 'float' || isFirComplex(type) || isFirVector(type) || isLogical(type);
export const isVolatile = (type: Type): boolean => parameter(type, 'isVolatile') === true;

/** What a reference points to; undefined for another type. */
export const pointee = (type: Type): Type | undefined => (isReference(type) ? elementOf(type) : undefined);
export const unwrapReference = (type: Type): Type => pointee(type) ?? type;
export const unwrapSequence = (type: Type): Type => (isSequence(type) && elementOf(type)) || type;

/** What a reference points to, or the data that a box or a boxed character describes. */
export function pointeeOrBoxed(type: Type): Type | undefined {
  if (isFir(type, 'fir.boxchar')) return boxedCharacterType(kindOf(type) ?? 1);
  return isBox(type) ? unwrapReference(elementOf(type) ?? type) : pointee(type);
}

export const unwrapPassByReference = (type: Type): Type => pointeeOrBoxed(type) ?? type;
/** The scalar or array behind a reference, a box, or a reference to a box. */
export const valueTypeOf = (type: Type): Type => unwrapPassByReference(unwrapReference(type));
export const fortranElementType = (type: Type): Type => unwrapSequence(valueTypeOf(type));

/** An array's extents, with `DYNAMIC` for `?`. Empty for an assumed rank, undefined for another type. */
export const sequenceShape = (type: Type): readonly number[] | undefined => parameter(type, 'shape');
export const isAssumedRank = (type: Type): boolean => sequenceShape(valueTypeOf(type))?.length === 0;
/** The rank of the array behind a reference or box: 0 for a scalar or an assumed rank. */
export const boxRank = (type: Type): number => sequenceShape(unwrapPassByReference(type))?.length ?? 0;
/** Of a shape, shift or slice. */
export const rankOf = (type: Type): number | undefined => parameter(type, 'rank');
/** Of a character, boxed character, logical or `fir.int`. */
export const kindOf = (type: Type): number | undefined => parameter(type, 'kind');
/** Of a character, with `DYNAMIC` for `?`, or of a `fir.vector`. */
export const lengthOf = (type: Type): number | undefined => parameter(type, 'len');
export const hasDynamicLength = (type: Type): boolean => lengthOf(type) === DYNAMIC;

export interface RecordBody {
  readonly lengths: readonly Member[];
  readonly fields: readonly Member[];
}

const bodies = new WeakMap<Type, RecordBody>();

export const recordName = (type: Type): string | undefined => parameter(type, 'name');

/** Whether it is a record whose members are spelt out. */
export const hasMembers = (type: Type): boolean => Boolean(parameter<readonly string[]>(type, 'memberNames')?.length);

export const fieldType = (record: Type, name: string | undefined): Type | undefined =>
  recordBody(record).fields.find((field) => field.name === name)?.type;

/** A record's members. Ends the verifier silently where they are not spelt out, since they may be elsewhere. */
export function recordBody(type: Type): RecordBody {
  let body = bodies.get(type);
  if (body) return body;
  const names = parameter<readonly string[]>(type, 'memberNames');
  if (!names?.length) notUnderstood();
  const { memberTypes, lengthCount } = (type as DialectType).parameters as { memberTypes: Type[]; lengthCount: number };
  const members = names.map((name, index) => ({ name, type: memberTypes[index] }));
  body = { lengths: members.slice(0, lengthCount), fields: members.slice(lengthCount) };
  bodies.set(type, body);
  return body;
}

/** How many LEN parameters a record has; 0 for another type. */
export const lengthParameterCount = (type: Type): number => (isRecord(type) ? recordBody(type).lengths.length : 0);

export function hasDynamicExtents(type: Type): boolean {
  const shape = sequenceShape(type);
  return shape !== undefined && (shape.length === 0 || shape.includes(DYNAMIC));
}

export function hasDynamicSize(type: Type): boolean {
  const element = unwrapSequence(type);
  if (hasDynamicExtents(type) || hasDynamicLength(element)) return true;
  return (
    lengthParameterCount(element) > 0 &&
    recordBody(element).fields.some((field) =>
      isSequence(field.type) ? hasDynamicExtents(field.type) : hasDynamicSize(field.type),
    )
  );
}

const boxedAs = (type: Type, name: string): boolean =>
  isBox(unwrapReference(type)) && isFir(elementOf(unwrapReference(type)), name);

export const isPointer = (type: Type): boolean => boxedAs(type, 'fir.ptr');
export const isAllocatable = (type: Type): boolean => boxedAs(type, 'fir.heap');
export const isBoxAddress = (type: Type): boolean => isReference(type) && isBox(unwrapReference(type));
const isClass = (type: Type): boolean => isFir(unwrapReference(type), 'fir.class');

/** Fortran's `type(*)`. */
export const isAssumedType = (type: Type): boolean =>
  !isFir(type, 'fir.class') && valueTypeOf(type) !== type && fortranElementType(type).kind === 'none';
export const isPolymorphic = (type: Type): boolean => isClass(type) || isAssumedType(type);
export const isUnlimitedPolymorphic = (type: Type): boolean =>
  isPolymorphic(type) && fortranElementType(type).kind === 'none';
