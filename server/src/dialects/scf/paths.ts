/** Which regions of each scf op run, and how often. */
import type { Operation } from '../../ir/operation';
import type { Use } from '../../ir/value';
import type { DialectBuilder } from '../builder';
import { countedLoop, mixedTerms } from '../common/counted-loops';
import { caseConditions } from '../common/edges';

const BOUNDS = ['LowerBound', 'UpperBound', 'Step'];

const boundsOf = (op: Operation): (readonly Use[])[] =>
  ['lowerBound', 'upperBound', 'step'].map((name) => op.operandGroup(name));

export function registerPaths(dialect: DialectBuilder): void {
  dialect.op('scf.for', {
    loop: (op) => countedLoop(op, boundsOf(op), op.operandGroup('initArgs'), op.attribute('unsignedCmp') !== undefined),
  });
  dialect.op('scf.parallel', { loop: (op) => countedLoop(op, boundsOf(op)) });
  dialect.op('scf.forall', {
    loop: (op) =>
      countedLoop(
        op,
        BOUNDS.map((name) => mixedTerms(op, `static${name}`, `dynamic${name}`)),
      ),
  });
  dialect.op('scf.foreach_thread', {
    loop(op) {
      const counts = op.operandGroup('num_threads');
      return countedLoop(op, [counts.map(() => 0n), counts, counts.map(() => 1n)]);
    },
  });
  dialect.op('scf.while', {
    loop: ({ operands, regions: [before, after] }) => after && { initial: operands, before, after },
  });
  dialect.op('scf.execute_region', { regionBranch: ({ regions }) => regions.map((region) => ({ region })) });
  dialect.op('scf.if', {
    regionBranch: ({ operands: [condition], regions }) =>
      condition && regions.map((region, index) => (index === 0 ? { region, condition } : { region })),
  });
  dialect.op('scf.index_switch', {
    regionBranch(op) {
      const [otherwise, ...cases] = op.regions;
      const conditions = otherwise && caseConditions(op, 'cases', cases.length);
      return (
        conditions && [
          ...cases.map((region, index) => ({ region, condition: conditions[index] })),
          { region: otherwise },
        ]
      );
    },
  });
}
