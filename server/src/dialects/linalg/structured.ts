/** The rules that all structured ops share: a nest of loops over the operands, around a body that sees elements. */
import type { AffineMap } from '../../ir/affine';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque, typesOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { verifyIndexing } from './indexing';
import { initsOf, scalarOf, verifyDestinations } from './operands';
import { impliedBodies } from './syntax';

export interface LoopNest {
  readonly loopCount: number;
  /** Not given where the op's own rules settle the shapes. */
  readonly maps?: readonly AffineMap[];
}

const hasImpliedBody = ({ form, regions }: Operation): boolean => form === 'custom' && regions[0].length === 0;

/** The types of the body's arguments. */
export function argumentTypes(op: Operation): readonly Type[] {
  if (hasImpliedBody(op)) return typesOf(op.operands).map(scalarOf);
  const block = op.regions[0].entryBlock;
  return block && !block.syntaxError ? typesOf(block.arguments) : notUnderstood();
}

/** `seen` is how many of the operands the body has arguments for. */
export function verifyStructured(
  verifier: Verifier,
  nestOf: (op: Operation) => LoopNest,
  seen = verifier.op.operands.length,
): void {
  const { op } = verifier;
  const [region] = op.regions;
  const fail = (message: string, hint?: string): never => verifier.fail(message, { hint, stage: 'exit' });
  const body = impliedBodies.get(region);
  for (const implied of body?.ops ?? []) verifier.verifyImplied(implied);
  const mismatch = body && yieldMismatch(op, [body.yielded]);
  if (mismatch)
    verifier.failPlain(`'linalg.yield' op ${mismatch}`, { hint: `It ends the body that ${op.name} implies.` });
  verifyDestinations(verifier);
  const types = typesOf(op.operands);
  if (types.some(isOpaque)) return;
  const has = (kind: Type['kind']): boolean => types.some((type) => type.kind === kind);
  if (types.length > 0 && has('tensor') === has('memref')) fail('expected to have pure tensor or buffer semantics');
  const { maps, loopCount } = nestOf(op);
  if (maps) verifyIndexing(verifier, maps, loopCount);
  if (hasImpliedBody(op) || !region.isClosed) return;
  if (region.blockCount !== 1) fail('expects to have 1 region with 1 block');
  const written = argumentTypes(op);
  if (written.length !== seen) {
    fail(
      'expected as many non-induction variable region arguments as the number of input/output operands',
      `The body has ${written.length} and needs ${seen}.`,
    );
  }
  written.forEach((type, index) => {
    const expected = scalarOf(types[index]);
    if (!differ(type, expected)) return;
    fail(
      `expected type of bb argument #${index} (${quoteType(type)}) to match element or self type of the corresponding operand (${quoteType(expected)})`,
    );
  });
}

/** The structured op whose body holds the op being verified. */
export function structuredParent(verifier: Verifier): Operation {
  const parent = verifier.parent();
  const definition = parent.definition ?? notUnderstood();
  // An imported table calls the interface by this name too.
  if (!definition.hasTrait('LinalgOp')) verifier.fail('expected parent op with LinalgOp interface');
  return definition.dialect === 'linalg' ? parent : notUnderstood();
}

export function verifyYield(verifier: Verifier): void {
  const { definition, regions } = verifier.parent();
  if (definition && regions.length !== 1) verifier.fail('expected single non-empty parent region');
  const parent = structuredParent(verifier);
  const mismatch = hasImpliedBody(parent) ? undefined : yieldMismatch(parent, typesOf(verifier.op.operands));
  if (mismatch) verifier.fail(mismatch);
}

function yieldMismatch(parent: Operation, yielded: readonly Type[]): string | undefined {
  const expected = typesOf(initsOf(parent)).map(scalarOf);
  if (yielded.length !== expected.length)
    return `expected number of yield values (${yielded.length}) to match the number of inits / outs operands of the enclosing LinalgOp (${expected.length})`;
  const index = yielded.findIndex(
    (type, each) => !isOpaque(initsOf(parent)[each].type) && differ(type, expected[each]),
  );
  if (index < 0) return undefined;
  return `type of yield operand ${index + 1} (${quoteType(yielded[index])}) doesn't match the element type of the enclosing linalg.generic op (${quoteType(expected[index])})`;
}
