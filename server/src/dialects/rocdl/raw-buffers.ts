/** Accesses through a buffer resource held in a vector. Their syntax spells only the type of the data. */
import { I1, I32, type Type, vectorType } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

const WRITES = ['store', 'atomic.fadd', 'atomic.fmax', 'atomic.smax', 'atomic.umin'];

export function registerRawBuffers(dialect: DialectBuilder): void {
  const resource = vectorType([4], I32);
  // The resource, two offsets and the cache flags.
  const raw = [resource, I32, I32, I32];
  dialect.op('rocdl.raw.buffer.load', { parse: (parser) => parseLoad(parser, raw) });
  dialect.op(
    WRITES.map((name) => `rocdl.raw.buffer.${name}`),
    { parse: (parser) => parseWrite(parser, raw) },
  );
  // The resource, an index, an offset and the two coherence bits.
  const indexed = [resource, I32, I32, I1, I1];
  dialect.op('rocdl.buffer.load', { parse: (parser) => parseLoad(parser, indexed) });
  dialect.op('rocdl.buffer.store', { parse: (parser) => parseWrite(parser, indexed) });
}

function parseLoad(parser: OpParser, address: readonly Type[]): void {
  const operands = parser.operandList(undefined, address.length);
  parser.addResults([parser.colonType()]);
  parser.addOperands(operands, address, parser.nameStart);
}

function parseWrite(parser: OpParser, address: readonly Type[]): void {
  const operands = parser.operandList(undefined, address.length + 1);
  parser.addOperands(operands, [parser.colonType(), ...address], parser.nameStart);
}
