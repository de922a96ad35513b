/** The type constraints of operand and result groups. */
import { sharedVariadicSize } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import type { Type } from '../../ir/types';
import type { ValueSpec } from '../../ods/schema';
import type { Verify } from '../verifier';
import { typeAcceptance } from './acceptance';
import { segmentSizes, type ValueRole, verifyInnerSizes } from './segments';

/** Tests for constraints that are C++ upstream, by their summaries. */
export type TypeConstraints = ReadonlyMap<string, (type: Type) => boolean>;

export function compileValues(
  groups: readonly ValueSpec[],
  role: ValueRole,
  handWritten?: TypeConstraints,
): Verify | undefined {
  if (groups.length === 0) return undefined;
  const acceptances = groups.map(({ constraint }) => typeAcceptance(constraint.predicate));
  const tests = groups.map(({ constraint }) => handWritten?.get(constraint.summary?.replace('variadic of ', '') ?? ''));
  const isFixed = groups.every(({ arity }) => arity === 'one');
  return (verifier) => {
    const { op } = verifier;
    const values = role === 'operand' ? op.operands : op.results;
    const sizes = isFixed ? undefined : segmentSizes(op, role);
    const variadicSize = isFixed || sizes ? 0 : sharedVariadicSize(groups, values.length);
    let index = 0;
    for (let position = 0; position < groups.length; position++) {
      const group = groups[position];
      const written = sizes ? (sizes[position] ?? 0) : group.arity === 'one' ? 1 : variadicSize;
      const size = Math.min(written, values.length - index);
      if (group.arity === 'optional' && size > 1) {
        verifier.fail(`${role} group starting at #${index} requires 0 or 1 element, but found ${size}`);
      }
      if (group.segmentAttribute) verifyInnerSizes(verifier, group.segmentAttribute, group.name, size);
      for (const end = index + size; index < end; index++) {
        const { type } = values[index];
        if (acceptances[position].accepts(type) && tests[position]?.(type) !== false) continue;
        verifier.fail(`${role} #${index} must be ${group.constraint.summary}, but got ${quoteType(type)}`, {
          code: 'type-constraint',
          notes: values[index].name ? [{ at: values[index], message: `this is ${role} #${index}` }] : undefined,
        });
      }
    }
  };
}
