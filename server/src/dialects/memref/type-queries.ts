/** Questions about the memref types of an op that meets its table's constraints. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { attributesDiffer, differ } from '../../ir/type-queries';
import type { MemRefType, Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { isRankedMemRef } from '../common/kinds';
import type { Ranked } from '../common/shaped';

export const memRefOf = ({ type }: { readonly type: Type }): MemRefType =>
  type.kind === 'memref' ? type : notUnderstood();

export const rankedMemRefOf = ({ type }: { readonly type: Type }): Ranked<MemRefType> =>
  isRankedMemRef(type) ? type : notUnderstood();

/** MLIR asks this of the layout's affine map, so of the strided layouts only `strided<[1]>` counts. */
export function hasIdentityLayout({ layout }: MemRefType): boolean {
  if (!layout) return true;
  if (layout.kind === 'strided') return layout.offset === 0 && layout.strides.length === 1 && layout.strides[0] === 1;
  return layout.kind === 'affine-map' && layout.exact ? false : notUnderstood();
}

export const spacesDiffer = (a: MemRefType, b: MemRefType): boolean => attributesDiffer(a.memorySpace, b.memorySpace);

/** Checks that the result is in the memory space of the first operand. The roles are their names in the message. */
export function verifySameSpace(verifier: Verifier, sourceRole: string, resultRole: string): void {
  const [source, result] = [memRefOf(verifier.op.operands[0]), memRefOf(verifier.op.results[0])];
  if (!spacesDiffer(source, result)) return;
  verifier.failPlain(
    `different memory spaces specified for ${sourceRole} type ${quoteType(source)} ` +
      `and ${resultRole} memref type ${quoteType(result)}`,
    { hint: "Only 'memref.memory_space_cast' changes the memory space." },
  );
}

export function verifySameElement(verifier: Verifier, sourceRole: string): void {
  const [source, result] = [memRefOf(verifier.op.operands[0]), memRefOf(verifier.op.results[0])];
  if (!differ(source.element, result.element)) return;
  verifier.failPlain(
    `different element types specified for ${sourceRole} type ${quoteType(source)} ` +
      `and result memref type ${quoteType(result)}`,
  );
}
