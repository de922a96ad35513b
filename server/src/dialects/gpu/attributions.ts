/** The `workgroup(...)` and `private(...)` buffers that follow the other arguments of a kernel's body. */
import { integerOf, keywordOf } from '../../ir/attribute-queries';
import { integerAttribute } from '../../ir/attributes';
import { EMPTY } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { I64, type MemRefType } from '../../ir/types';
import type { Value } from '../../ir/value';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { Argument, OpParser } from '../../syntax/op-parser';
import { isRankedMemRef } from '../common/kinds';

export interface Attributions {
  readonly workgroup: readonly Argument[];
  readonly private: readonly Argument[];
}

export const WORKGROUP_COUNT = 'workgroup_attributions';

/** How the memory space is written that a list demands, if `type` is in another. */
export type SpaceRule = (type: MemRefType, list: keyof Attributions) => string | number | undefined;

/** A numbered memory space is the target's business. */
export const namedSpaces: SpaceRule = (type, list) => ((addressSpaceOf(type) ?? list) === list ? undefined : list);

const SPACE_NUMBERS = { workgroup: 3, private: 5 };

export const numberedSpaces: SpaceRule = (type, list) =>
  (spaceNumberOf(type) ?? SPACE_NUMBERS[list]) === SPACE_NUMBERS[list] ? undefined : SPACE_NUMBERS[list];

/** Undefined for a memory space that is no number. */
export const spaceNumberOf = ({ memorySpace }: MemRefType): number | undefined =>
  memorySpace ? integerOf(memorySpace) : 0;

/** Reads both lists and records on the op where the first ends. */
export function parseAttributions(parser: OpParser, withAttributes: boolean): Attributions {
  const parseList = (keyword: string): readonly Argument[] =>
    parser.acceptKeyword(keyword) ? parser.argumentList('(', true, withAttributes) : EMPTY;
  const workgroup = parseList('workgroup');
  parser.addAttribute(WORKGROUP_COUNT, integerAttribute(workgroup.length, I64));
  return { workgroup, private: parseList('private') };
}

export const workgroupAttributionCount = (op: Operation): number =>
  (integerOf(op.attribute(WORKGROUP_COUNT)) ?? 0) >>> 0;

/** The keyword of a `#gpu.address_space`; undefined for any other memory space. */
export function addressSpaceOf({ memorySpace }: MemRefType): string | undefined {
  return memorySpace?.kind === 'dialect-attr' && memorySpace.name === 'gpu.address_space'
    ? keywordOf(memorySpace)
    : undefined;
}

/** Verifies the body's arguments from `first` on. */
export function verifyAttributions(verifier: Verifier, first: number, spaceRule: SpaceRule): void {
  const { op } = verifier;
  const values = op.regions[0].arguments;
  const firstPrivate = first + workgroupAttributionCount(op);
  for (let index = first; index < values.length; index++) {
    const { type } = values[index];
    if (type.kind === 'unknown') continue;
    if (!isRankedMemRef(type)) verifier.fail('expected memref type in attribution', blame(values[index]));
    const expected = spaceRule(type, index < firstPrivate ? 'workgroup' : 'private');
    if (expected !== undefined) {
      verifier.fail(`expected memory space ${expected} in attribution`, blame(values[index]));
    }
  }
}

function blame(value: Value): ReportOptions {
  return {
    code: 'type-constraint',
    hint: `${value.name} has type ${quoteType(value.type)}.`,
    notes: [{ at: value, message: `${value.name} is declared here` }],
  };
}
