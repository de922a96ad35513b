/** Accesses through a buffer resource held in a vector. Their syntax spells only the type of the data. */
import { I32, type Type, vectorType } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

const WRITES = ['store', 'atomic.fadd', 'atomic.fmax', 'atomic.smax', 'atomic.umin'];

export function registerRawBuffers(dialect: DialectBuilder): void {
  dialect.op('rocdl.raw.buffer.load', { parse: parseLoad });
  dialect.op(
    WRITES.map((name) => `rocdl.raw.buffer.${name}`),
    { parse: parseWrite },
  );
}

/** The resource, two offsets and the cache flags. */
const addressTypes = (): Type[] => [vectorType([4], I32), I32, I32, I32];

function parseLoad(parser: OpParser): void {
  const operands = parser.operandList(undefined, 4);
  parser.addResults([parser.colonType()]);
  parser.addOperands(operands, addressTypes(), parser.nameStart);
}

function parseWrite(parser: OpParser): void {
  const operands = parser.operandList(undefined, 5);
  parser.addOperands(operands, [parser.colonType(), ...addressTypes()], parser.nameStart);
}
