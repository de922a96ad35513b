/** Uses of released ops that parse everywhere, and that only main's verifiers accept. */
import { elementsOf, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { elementTypeOrSelf, isInteger, shapeOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Rules } from '../../semantics/rules';
import type { Descriptor } from '../xegpu/descriptors';

type Test = (op: Operation, rules: Rules) => boolean;

const NEW_REDUCTIONS: Readonly<Record<string, Type['kind']>> = { xori: 'integer', maxnumf: 'float', minnumf: 'float' };
const SMALL_FLOAT = /^e[2-5]m/;

const typesIn = ({ operands, results }: Operation): Type[] => [...operands, ...results].map(({ type }) => type);
const isScalable: Test = (op) => typesIn(op).some((type) => type.kind === 'vector' && type.scalable.includes(true));
const movesOneRegister: Test = (op) => typesIn(op).some((type) => String(shapeOf(type)) === '1');
const multipliesSmallFloats = (op: Operation): boolean =>
  SMALL_FLOAT.test(op.enumKeyword('multiplicandAPtxType') ?? '');

const hasNewScaling: Test = (op) =>
  ['kind', 'scaleVecSize', 'blockScaleFormat'].map((name) => op.enumKeyword(name)).join() === 'mxf4nvf4,x4,ue8m0';

const hasNewReduction: Test = (op, rules) => {
  const kinds = rules.table('arith')?.enum('arith.AtomicRMWKind')?.cases;
  return (elementsOf(op.attribute('reductions')) ?? []).some((reduction, index) => {
    const kind = NEW_REDUCTIONS[kinds?.find(({ value }) => value === integerOf(reduction))?.keyword ?? ''];
    return kind !== undefined && kind === op.results[index]?.type.kind;
  });
};

const hasNarrowFloats: Test = (op) =>
  typesIn(op)
    .map(elementTypeOrSelf)
    .some((type) => type.kind === 'float' && type.width < 16);

/** The blocks of an array come one below the other, with no dimension of their own. */
const loadsStackedBlocks: Test = ({ operands: [source], results: [result] }) => {
  if (source?.type.kind !== 'dialect-type' || !result) return false;
  const { shape: [rows, ...rest] = [], arrayLength = 1 }: Partial<Descriptor> = source.type.parameters;
  return arrayLength > 1 && rest.length > 0 && String(shapeOf(result.type)) === String([rows * arrayLength, ...rest]);
};

/** We know that main accepts these, so each shows that a file is main's. */
const NEW_USES = new Map<string, Test>([
  ['affine.parallel', hasNewReduction],
  ['nvvm.mma.block_scale', hasNewScaling],
  ['nvvm.mma.sp.block_scale', hasNewScaling],
  ['nvvm.mma.sp.sync', (op) => multipliesSmallFloats(op) && op.operandGroup('operandA').length === 4],
  ['nvvm.tcgen05.ld', movesOneRegister],
  ['nvvm.tcgen05.st', movesOneRegister],
  ['vector.compressstore', isScalable],
  ['vector.expandload', isScalable],
  ['vector.step', (op) => typesIn(op).some((type) => isInteger(elementTypeOrSelf(type)))],
]);

/** Main has rewritten the rules for these, and we do not know how far. */
const REWRITTEN = new Map<string, Test>([
  ['amdgpu.dpp', (op) => typesIn(op).some(({ kind }) => kind === 'vector')],
  ['amdgpu.sparse_mfma', () => true],
  ['nvvm.barrier', () => true],
  ['nvvm.mma.sync', multipliesSmallFloats],
  ['xegpu.create_nd_tdesc', hasNarrowFloats],
  ['xegpu.load_nd', (op, rules) => hasNarrowFloats(op, rules) || loadsStackedBlocks(op, rules)],
  ['xegpu.store_nd', hasNarrowFloats],
]);

/** For a parsed op. */
export const isUseOfMain: Test = (op, rules) => NEW_USES.get(op.name)?.(op, rules) ?? false;

/** Whether the released verifier says nothing of what main would do with this parsed op. */
export const isBeyondReleasedRules: Test = (op, rules) =>
  isUseOfMain(op, rules) || (REWRITTEN.get(op.name)?.(op, rules) ?? false);

export const hasLoosenedRules = (opName: string): boolean => NEW_USES.has(opName) || REWRITTEN.has(opName);
