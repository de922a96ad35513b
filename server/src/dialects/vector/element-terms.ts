/** What each element of a mask or a vector of offsets holds, which decides the addresses of an access. */
import { apply, joinTerms, type Term } from '../../interfaces/term';
import { integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { DialectBuilder } from '../builder';

export function registerElementTerms(dialect: DialectBuilder): void {
  dialect.op('vector.create_mask', { element: (op, position) => isBelow(position, op.operands) });
  dialect.op('vector.constant_mask', {
    element: (op, position) => isBelow(position, integersOf(op.attribute('mask_dim_sizes'))?.map(BigInt) ?? []),
  });
  dialect.op('vector.step', { element: (_, [place = 0]) => BigInt(place) });
  dialect.op(['vector.broadcast', 'vector.splat'], { element: repeatedScalar });
  dialect.op('vector.from_elements', {
    element: ({ operands }, position) => (position.length === 1 ? operands[position[0]] : undefined),
  });
  dialect.op('vector.mask', { masksRegion: true });
  dialect.op('vector.print', { maySynchronize: false });
}

/** A mask of no dimensions still has one bound. */
const isBelow = (position: readonly number[], bounds: readonly Term[]): Term | undefined =>
  joinTerms(
    'and',
    bounds.map((bound, dimension) => apply('slt', BigInt(position[dimension] ?? 0), bound)),
  );

const repeatedScalar = ({ operands: [source] }: Operation): Term | undefined =>
  source?.type.kind === 'vector' ? undefined : source;
