/**
 * Makes FIR's types. A record is known by its name alone, and may be spelt with its members or without. So a type that
 * holds one is not exact, and `differ` compares its `nominal` form.
 */
import type { Attribute } from '../../ir/attributes';
import { intern, parameterIsExact, parameterKey } from '../../ir/interner';
import { printAttribute, printSize, printType } from '../../ir/print';
import { nominalOf } from '../../ir/type-queries';
import { type DialectType, DYNAMIC, dialectType, type Parameters, type Type } from '../../ir/types';

export interface Member {
  readonly name: string;
  readonly type: Type;
}

/** `fir.ref`, `fir.box`, `fir.heap` and the others that hold one type. */
export const wrapperType = (name: string, element: Type, isVolatile = false): Type =>
  holder(name, element, { isVolatile }, (text) => (isVolatile ? `${text}, volatile` : text));

export const referenceType = (element: Type, isVolatile = false): Type => wrapperType('fir.ref', element, isVolatile);

/** An empty shape stands for an assumed rank. */
export function sequenceType(shape: readonly number[], element: Type, layoutMap?: Attribute): Type {
  return holder('fir.array', element, { shape, layoutMap }, (text) => {
    const extents = shape.length > 0 ? shape.map((size) => `${printSize(size)}x`).join('') : '*:';
    return extents + text + (layoutMap ? `, ${printAttribute(layoutMap)}` : '');
  });
}

export const firVectorType = (len: number, element: Type): Type =>
  holder('fir.vector', element, { len }, (text) => `${len}:${text}`);

/** `len` is `DYNAMIC` for `?`. */
export const characterType = (kind: number, len: number): Type =>
  dialectType('fir.char', { kind, len }, `!fir.char<${kind}${len === 1 ? '' : `,${printSize(len)}`}>`);

/** `fir.logical`, `fir.boxchar`, `fir.int` or `fir.unsigned`. */
export const kindType = (name: string, kind: number): Type => dialectType(name, { kind }, `!${name}<${kind}>`);

/** `fir.shape`, `fir.shapeshift`, `fir.shift` or `fir.slice`. */
export const rankType = (name: string, rank: number): Type => dialectType(name, { rank }, `!${name}<${rank}>`);

export const boxedCharacterType = (kind: number): Type => characterType(kind, DYNAMIC);

export function recordType(
  name: string,
  lengths: readonly Member[],
  fields: readonly Member[],
  isPacked: boolean,
): Type {
  const members = [...lengths, ...fields];
  const parameters = {
    name,
    lengthCount: lengths.length,
    memberNames: members.map((member) => member.name),
    memberTypes: members.map((member) => member.type),
  };
  return intern(`record ${isPacked} ${parameterKey(Object.values(parameters))}`, (id): DialectType => {
    const list = (opener: string, some: readonly Member[], closer: string): string =>
      some.length > 0 ? opener + some.map((each) => `${each.name}:${printType(each.type)}`).join(',') + closer : '';
    const body = list('(', lengths, ')') + (isPacked ? list('<{', fields, '}>') : list('{', fields, '}'));
    const nominal = dialectType('fir.type', { name }, `!fir.type<${name}>`);
    const text = `!fir.type<${name}${body}>`;
    return { kind: 'dialect-type', id, exact: false, name: 'fir.type', parameters, text, nominal };
  });
}

/** `spell` gives the body from the element's text, and runs only for a new type. */
function holder(name: string, eleTy: Type, others: Parameters, spell: (element: string) => string): Type {
  const values = Object.values(others);
  return intern(`holder ${name} ${eleTy.id} ${parameterKey(values)}`, (id): DialectType => {
    const plain = nominalOf(eleTy);
    return {
      kind: 'dialect-type',
      id,
      exact: eleTy.exact && parameterIsExact(values),
      name,
      parameters: { eleTy, ...others },
      text: `!${name}<${spell(printType(eleTy))}>`,
      nominal: plain === eleTy ? undefined : holder(name, plain, others, spell),
    };
  });
}
