/** The attributes that say how an op's operands or results divide into groups. */
import { integersOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { isInteger, isShaped } from '../../ir/type-queries';
import { I32 } from '../../ir/types';
import type { ReportOptions, Verifier, Verify } from '../verifier';

export type ValueRole = 'operand' | 'result';

const INVALID: ReportOptions = { code: 'invalid-attribute' };

export function compileSegments(role: ValueRole, groupCount: number, usesProperties: boolean): Verify {
  return (verifier) => {
    const { op } = verifier;
    const name = segmentsName(op, role) ?? '';
    const count = (role === 'operand' ? op.operands : op.results).length;
    const sizes = segmentSizes(op, role);
    if (usesProperties && sizes?.length !== groupCount) {
      // MLIR ignores a list of the wrong length here, and leaves every size at zero.
      const hint = `Write '${name} = array<i32: ...>' with the sizes of the op's ${groupCount} ${role} groups.`;
      verifySizes(verifier, [], name, role, count, hint);
      return;
    }
    verifySizes(verifier, sizes, name, role, count);
    if (sizes?.length === groupCount) return;
    verifier.fail(
      `'${name}' attribute for specifying ${role} segments must have ${groupCount} elements, but got ${sizes?.length}`,
      INVALID,
    );
  };
}

/** Undefined where the op has no such attribute, or one of the wrong kind. */
export function segmentSizes(op: Operation, role: ValueRole): readonly number[] | undefined {
  const name = segmentsName(op, role);
  return name === undefined ? undefined : sizesIn(op.attribute(name));
}

/** Checks the attribute that divides a variadic group of variadics, which has `count` values in all. */
export function verifyInnerSizes(verifier: Verifier, name: string, group: string, count: number): void {
  verifySizes(verifier, sizesIn(verifier.op.attribute(name)), name, group, count);
}

const segmentsName = ({ definition }: Operation, role: ValueRole): string | undefined =>
  role === 'operand' ? definition?.operandSegmentsAttribute : definition?.resultSegmentsAttribute;

function sizesIn(attribute: Attribute | undefined): readonly number[] | undefined {
  if (attribute?.kind === 'dense-array') return attribute.element === I32 ? attribute.values : undefined;
  if (attribute?.kind !== 'elements' || !isShaped(attribute.type)) return undefined;
  return attribute.type.shape?.length === 1 && isInteger(attribute.type.element, 32)
    ? integersOf(attribute)
    : undefined;
}

function verifySizes(
  verifier: Verifier,
  sizes: readonly number[] | undefined,
  name: string,
  group: string,
  count: number,
  hint?: string,
): void {
  if (!sizes) verifier.fail(`requires dense i32 array attribute '${name}'`, INVALID);
  let total = 0;
  for (const size of sizes) {
    if (size < 0) verifier.fail(`'${name}' attribute cannot have negative elements`, INVALID);
    total += size;
  }
  if (total === count) return;
  verifier.fail(
    `${group} count (${count}) does not match with the total size (${total}) specified in attribute '${name}'`,
    { ...INVALID, hint },
  );
}
