/** The ops that allocate and copy device memory. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementTypeOrSelf, hasStaticShape, shapeOf, shapesAreCompatible } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, type Type } from '../../ir/types';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { addressSpaceOf } from './attributions';

export function registerMemory(dialect: DialectBuilder): void {
  dialect.releases(15, 21).op('gpu.alloc', {
    verify: (verifier) =>
      verifyAlloc(verifier, () => 'dimension operand count does not equal memref dynamic dimension count'),
  });
  dialect.releases(22).op('gpu.alloc', {
    verify: (verifier) =>
      verifyAlloc(
        verifier,
        (found, expected) => `incorrect number of dynamic sizes, has ${found}, expected ${expected}`,
      ),
  });
  dialect.op('gpu.memcpy', { verify: verifyMemcpy });
  dialect.op('gpu.dynamic_shared_memory', { verify: verifyDynamicSharedMemory });
}

const asMemRef = (type: Type): MemRefType => (type.kind === 'memref' ? type : notUnderstood());
const countDynamic = (sizes: readonly number[]): number => sizes.filter((size) => size === DYNAMIC).length;

function verifyAlloc(verifier: Verifier, wrongSizes: (found: number, expected: number) => string): void {
  const { op } = verifier;
  const type = asMemRef(op.results[0].type);
  const sizes = op.operandGroup('dynamicSizes').length;
  const expectedSizes = countDynamic(type.shape ?? notUnderstood());
  if (sizes !== expectedSizes) verifier.fail(wrongSizes(sizes, expectedSizes));
  const symbols = op.operandGroup('symbolOperands').length;
  const expectedSymbols = layoutSymbolCount(type);
  if (symbols !== expectedSymbols) {
    verifier.fail('symbol operand count does not equal memref symbol count', {
      hint: `The layout has ${expectedSymbols}, and the op gives ${symbols}.`,
    });
  }
}

function layoutSymbolCount({ layout }: MemRefType): number {
  if (!layout) return 0;
  if (layout.kind === 'affine-map') return layout.symbols;
  return layout.kind === 'strided' ? countDynamic([layout.offset, ...layout.strides]) : notUnderstood();
}

function verifyMemcpy(verifier: Verifier): void {
  const destination = verifier.op.operand('dst').type;
  const source = verifier.op.operand('src').type;
  const mismatch = (): ReportOptions => ({
    code: 'type-constraint',
    hint: `The destination is ${quoteType(destination)}, and the source is ${quoteType(source)}.`,
  });
  if (differ(elementTypeOrSelf(asMemRef(destination)), elementTypeOrSelf(asMemRef(source)))) {
    verifier.fail('arguments have incompatible element type', mismatch());
  }
  if (!shapesAreCompatible(shapeOf(destination), shapeOf(source))) {
    verifier.fail('arguments have incompatible shape', mismatch());
  }
}

function verifyDynamicSharedMemory(verifier: Verifier): void {
  const type = asMemRef(verifier.op.results[0].type);
  if (addressSpaceOf(type) !== 'workgroup') {
    verifier.fail('address space must be address_space<workgroup>', { code: 'type-constraint' });
  }
  if (hasStaticShape(type)) {
    verifier.fail('result memref type must be memref<?xi8, #gpu.address_space<workgroup>>', {
      code: 'type-constraint',
    });
  }
}
