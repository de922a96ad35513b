/** How many regions, results, successors and operands an op has. */
import type { Operation } from '../../ir/operation';
import type { OpSpec } from '../../ods/schema';
import type { Verifier, Verify } from '../verifier';

/** Exactly `least`, or that many and more. */
interface Count {
  readonly least: number;
  readonly isOpen: boolean;
}

type Part = 'region' | 'result' | 'successor' | 'operand';

export function compileCounts(spec: OpSpec): Verify {
  const regions = countOf(spec.regions, ({ variadic }) => !variadic);
  const results = countOf(spec.results, ({ arity }) => arity === 'one');
  const successors = countOf(spec.successors, ({ variadic }) => !variadic);
  const operands = countOf(spec.operands, ({ arity }) => arity === 'one');
  return (verifier) => {
    const { op } = verifier;
    verifyCount(verifier, 'region', op.regions.length, regions);
    verifyCount(verifier, 'result', op.results.length, results);
    verifyCount(verifier, 'successor', op.successors.length, successors);
    verifyCount(verifier, 'operand', op.operands.length, operands);
  };
}

/** Whether the op has as many regions and operands as its definition takes. */
export const hasParts = (op: Operation, spec: OpSpec): boolean =>
  allows(
    countOf(spec.regions, ({ variadic }) => !variadic),
    op.regions.length,
  ) &&
  allows(
    countOf(spec.operands, ({ arity }) => arity === 'one'),
    op.operands.length,
  );

const allows = ({ least, isOpen }: Count, found: number): boolean => found === least || (isOpen && found > least);

export function verifyAtLeastOne(verifier: Verifier, part: Part, found: number): void {
  if (found === 0) verifier.fail(describe(part, found, { least: 1, isOpen: true }));
}

function countOf<Group>(groups: readonly Group[], isSingle: (group: Group) => boolean): Count {
  const least = groups.filter(isSingle).length;
  return { least, isOpen: least < groups.length };
}

function verifyCount(verifier: Verifier, part: Part, found: number, count: Count): void {
  if (allows(count, found)) return;
  const message = describe(part, found, count);
  const saysFound = part === 'successor' || (part === 'operand' && count.least > (count.isOpen ? 0 : 1));
  verifier.fail(message, { hint: saysFound ? undefined : `It has ${found}.`, isMiscounted: true });
}

function describe(part: Part, found: number, { least, isOpen }: Count): string {
  if (part === 'successor') {
    const plural = least === 1 && !isOpen ? '' : 's';
    return `requires ${isOpen ? 'at least ' : ''}${least} successor${plural} but found ${found}`;
  }
  if (least === 0) return `requires zero ${part}s`;
  if (least === 1 && !isOpen) return part === 'operand' ? 'requires a single operand' : `requires one ${part}`;
  return `expected ${least}${isOpen ? ' or more' : ''} ${part}s${part === 'operand' ? `, but found ${found}` : ''}`;
}
