/** `fir.convert` and `fir.volatile_cast`. */
import { quoteType } from '../../ir/print';
import { differ, isDialectType } from '../../ir/type-queries';
import { integerType, type Type } from '../../ir/types';
import type { DialectBuilder } from '../builder';
import { typed } from './rules';
import {
  elementOf,
  fortranElementType,
  isBox,
  isFir,
  isFirComplex,
  isFirInteger,
  isLogical,
  isPolymorphic,
  isRecord,
  isReference,
  lengthOf,
  recordBody,
  unwrapReference,
} from './type-queries';

type Test = (type: Type) => boolean;

const isAddress: Test = (type) =>
  isReference(type) ||
  type.kind === 'memref' ||
  type.kind === 'function' ||
  isFir(type, 'fir.tdesc') ||
  isDialectType(type, 'llvm.ptr');
const isIntegral: Test = (type) => isFirInteger(type) || isLogical(type);
const isNumber: Test = (type) => isFirInteger(type) || type.kind === 'float';
const isAddressOrInteger: Test = (type) => isAddress(type) || isFirInteger(type);
const isPlainBox: Test = (type) => isFir(type, 'fir.box');
const isProcedure: Test = (type) => isFir(type, 'fir.boxproc');
const isBoxedRecord: Test = (type) => isPlainBox(unwrapReference(type)) && isRecord(fortranElementType(type));

/** Within each of these, any type converts to any other. */
const FAMILIES = [isAddressOrInteger, isNumber, isIntegral, isPlainBox, isProcedure, isFirComplex, isPolymorphic];

export function registerConversions(dialect: DialectBuilder): void {
  const register = (name: string, allows: (from: Type, to: Type) => boolean, message: string): void =>
    dialect.op(name, {
      verify: typed((verifier, { operands: [{ type: from }], results: [{ type: to }] }) => {
        if (!allows(from, to)) verifier.fail(`${message}${quoteType(from)} / ${quoteType(to)}`);
      }),
    });
  register('fir.convert', converts, 'invalid type conversion');
  register('fir.volatile_cast', matchButForVolatility, 'types must be identical except for volatility ');
}

function converts(from: Type, to: Type): boolean {
  if (FAMILIES.some((family) => family(from) && family(to)) || !differ(from, to)) return true;
  if ((isBoxedRecord(from) && isPolymorphic(to)) || (isPolymorphic(from) && isPlainBox(to))) return true;
  if (!isRecord(from) || !isRecord(to)) return isSameVector(from, to) || isSameVector(to, from);
  const [first, second] = [recordBody(from).fields, recordBody(to).fields];
  return (
    first.length === second.length &&
    first.every(({ name, type }, index) => name === second[index].name && !differ(type, second[index].type))
  );
}

function isSameVector(own: Type, builtin: Type): boolean {
  const element = isFir(own, 'fir.vector') ? elementOf(own) : undefined;
  if (!element || builtin.kind !== 'vector' || builtin.scalable.includes(true)) return false;
  const signless = (type: Type): Type =>
    type.kind === 'integer' && type.signedness === 'unsigned' ? integerType(type.width) : type;
  return lengthOf(own) === builtin.shape[0] && !differ(signless(element), signless(builtin.element));
}

function matchButForVolatility(from: Type, to: Type): boolean {
  const [inner, other] = [elementOf(from), elementOf(to)];
  const isAlike = from.kind === 'dialect-type' && (isBox(from) || isFir(from, 'fir.ref')) && isFir(to, from.name);
  return isAlike && inner && other ? matchButForVolatility(inner, other) : !differ(from, to);
}
