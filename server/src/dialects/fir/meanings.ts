/** What FIR's ops do, for hazards and hover. */
import { CALL } from '../../interfaces/calls';
import type { CountedLoop } from '../../interfaces/control';
import { widthOf } from '../../interfaces/evaluate';
import type { Meaning } from '../../interfaces/meaning';
import { apply, type Term } from '../../interfaces/term';
import { symbolPathOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Type } from '../../ir/types';
import type { DialectBuilder } from '../builder';
import { accesses, allElements, sameElements, unknownElements, views } from '../common/buffer-meanings';
import { countedLoop } from '../common/counted-loops';
import { isBox, isReference } from './type-queries';

const DESCRIPTOR_QUERIES = 'dims elesize isalloc isarray isptr rank tdesc total_elements typecode';

const isMemory = (type: Type | undefined): boolean =>
  type !== undefined && (isReference(type) || isBox(type) || type.kind === 'memref');

const allocates = (kind: 'stack' | 'heap'): Meaning => ({
  allocations: ({ results }) =>
    results.slice(0, 1).map((buffer) => ({ buffer, type: buffer.type, kind, space: undefined })),
});

export function registerMeanings(dialect: DialectBuilder): void {
  dialect.op('fir.call', { call: CALL });
  dialect.op('fir.do_loop', { loop: doLoop });
  dialect.op('fir.do_concurrent.loop', { loop: (op) => countedLoop(op, boundsOf(op)) });
  dialect.op('fir.do_concurrent', { regionBranch: ({ regions }) => regions.map((region) => ({ region })) });
  dialect.op('fir.if', {
    regionBranch: ({ operands: [condition], regions }) =>
      condition && regions.map((region, index) => (index === 0 ? { region, condition } : { region })),
  });
  dialect.op('fir.unreachable', { aborts: true });

  dialect.op('fir.alloca', allocates('stack'));
  dialect.op('fir.allocmem', allocates('heap'));
  dialect.op('fir.freemem', { deallocation: ({ operands }) => operands[0] });
  dialect.op('fir.address_of', { globalAddress: (op) => symbolPathOf(op.attribute('symbol')), varies: 'never' });
  dialect.op('fir.load', accesses({ buffer: 'memref', effect: 'read', elements: allElements }));
  dialect.op('fir.store', accesses({ buffer: 'memref', effect: 'write', stored: 'value', elements: allElements }));
  dialect.op(['fir.declare', 'fir.volatile_cast', 'fir.box_addr'], views(sameElements));
  dialect.op(['fir.emboxchar', 'fir.unboxchar', 'fir.rebox_assumed_rank'], views(unknownElements));
  dialect.op(
    ['fir.embox', 'fir.rebox'],
    views(unknownElements, (op) => ({ isPartial: op.optionalOperand('slice') !== undefined })),
  );
  dialect.op(
    ['fir.array_coor', 'fir.coordinate_of'],
    views(unknownElements, () => ({ isPartial: true })),
  );
  dialect.op(
    DESCRIPTOR_QUERIES.split(' ').map((name) => `fir.box_${name}`),
    { readsDescriptorOnly: true },
  );
  dialect.op(['fir.is_present', 'fir.is_contiguous_box', 'fir.is_assumed_size'], { readsDescriptorOnly: true });
  const cast = views(unknownElements).view;
  dialect.op('fir.convert', {
    varies: 'at-most-with-operands',
    integer: conversion,
    view: (op) => (isMemory(op.operands[0]?.type) && isMemory(op.results[0]?.type) ? cast?.(op) : undefined),
  });
}

/** An `i1` or unsigned source is extended with zeros. A conversion to `i1` is left alone: it may test for zero. */
function conversion({ operands, results }: Operation): Term | undefined {
  const [from, to] = [operands[0]?.type, results[0]?.type];
  const width = from && to && widthOf(from) && widthOf(to);
  if (!width || width === 1) return undefined;
  const isUnsigned = from.kind === 'integer' && (from.width === 1 || from.signedness === 'unsigned');
  return { operator: isUnsigned ? 'castu' : 'casts', operands, width };
}

/** The upper bounds are inclusive. A loop may count down, so only a step that is not negative is exact. */
const boundsOf = (op: Operation): (readonly Term[])[] => [
  op.operandGroup('lowerBound'),
  op.operandGroup('upperBound').map((bound) => apply('add', bound, 1n)),
  op.operandGroup('step'),
];

/** With a final value, the terminator's operands do not line up with the carried values, so these are not described. */
const doLoop = (op: Operation): CountedLoop | undefined =>
  countedLoop(op, boundsOf(op), op.attribute('finalValue') ? undefined : op.operandGroup('initArgs'));
