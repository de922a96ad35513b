/** The operands of a linalg op: inputs, and then the inits that it writes to or that give its results their types. */
import type { Access } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque, typesOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import { unknownElements } from '../common/buffer-meanings';

const INIT_GROUPS = ['outputs', 'inits', 'init', 'output', 'dest'];

export const initsOf = (op: Operation): readonly Use[] =>
  op.operandGroup(INIT_GROUPS.find((name) => op.definition?.declares(name)) ?? notUnderstood());

export function inputsOf(op: Operation): readonly Use[] {
  const inits = new Set(initsOf(op));
  return op.operands.filter((use) => !inits.has(use));
}

export const isContainer = (type: Type): type is Extract<Type, { kind: 'tensor' | 'memref' }> =>
  type.kind === 'tensor' || type.kind === 'memref';

/** What the body sees of an operand. A vector counts as one element. */
export const scalarOf = (type: Type): Type => (isContainer(type) && type.shape ? type.element : type);

/** The sizes that the loops run over: none for a scalar. A dialect's type may have any. */
export function extentsOf({ type }: Use): readonly number[] {
  if (isOpaque(type)) notUnderstood();
  return isContainer(type) ? (type.shape ?? notUnderstood()) : [];
}

export const tensorResultsOf = (op: Operation): Type[] =>
  typesOf(initsOf(op)).filter((type) => (isOpaque(type) ? notUnderstood() : type.kind === 'tensor'));

/** Each tensor among the inits has a result of its type. */
export function verifyDestinations(verifier: Verifier): void {
  const { op } = verifier;
  const inits = initsOf(op);
  const tensorCount = tensorResultsOf(op).length;
  const stray = inits.find(({ type }) => !isContainer(type));
  if (stray) verifier.fail(`expected that operand #${op.operands.indexOf(stray)} is a tensor or a memref`);
  if (op.results.length !== tensorCount) {
    verifier.fail(
      `expected the number of tensor results (${op.results.length}) to be equal to the number of output tensors (${tensorCount})`,
      { hint: "Each tensor in 'outs' gives one result, and a memref gives none.", stage: 'exit' },
    );
  }
  inits.forEach((init, index) => {
    const [expected, written] = [init.type, op.results[index]?.type];
    if (expected.kind !== 'tensor' || !written || !differ(written, expected)) return;
    verifier.fail(
      `expected type of operand #${op.operands.indexOf(init)} (${quoteType(expected)}) to match type of corresponding result (${quoteType(written)})`,
      { types: { written, expected }, stage: 'exit' },
    );
  });
}

/** Who runs the loops, the host or a device, is settled only when the op is lowered. */
export const bufferAccesses = (uses: readonly Use[], effect: Access['effect']): Access[] =>
  uses
    .filter(({ type }) => type.kind === 'memref')
    .map((buffer) => ({ buffer, effect, by: 'unknown', elements: unknownElements }));

export const readsInputsWritesInits = (op: Operation): Access[] => [
  ...bufferAccesses(inputsOf(op), 'read'),
  ...bufferAccesses(initsOf(op), 'write'),
];
