/** The shape rules of `linalg.map`, `reduce`, `transpose`, `broadcast` and `softmax`, which list dimensions, not maps. */
import { integerOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, shapesAreCompatible } from '../../ir/type-queries';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import { integerList, rankedTypeOf, type Shape } from '../common/shaped';
import { extentsOf, initsOf, inputsOf, scalarOf, verifyDestinations } from './operands';
import { argumentTypes } from './structured';

/** These messages show a `?` as the number that stands for it. */
const numbers = (...sizes: Shape): string => sizes.map(BigInt).join(', ');

const without = (shape: Shape, dimensions: Shape): Shape => shape.filter((_, index) => !dimensions.includes(index));

const hasShape = (use: Use, shape: Shape): boolean => extentsOf(use).join() === shape.join();

/** Whether the list names dimensions of this rank, each at most once. */
export const areDistinctDimensions = (list: Shape, rank: number): boolean =>
  new Set(list).size === list.length && list.every((dimension) => dimension >= 0 && dimension < rank);

/** `arity` is how many arguments the body must have. */
export function verifyMap(verifier: Verifier, arity: number): void {
  const { op } = verifier;
  const [inputs, written] = [inputsOf(op), argumentTypes(op)];
  if (op.regions[0].length > 0 && written.length !== arity) {
    verifier.fail(`expects number of operands to match the arity of mapper, but got: ${arity} and ${written.length}`, {
      hint: 'From LLVM 22 on the body has an argument for the init too.',
      since: written.length === inputs.length ? 22 : undefined,
    });
  }
  inputs.forEach(({ type }, index) => {
    if (differ(scalarOf(type), written[index]))
      verifier.fail(
        `expected element type of input ${quoteType(scalarOf(type))} to match bbArg type ${quoteType(written[index])}`,
      );
  });
  const shape = extentsOf(op.operand('init'));
  const misfit = inputs.find((input) => !hasShape(input, shape));
  if (misfit)
    verifier.fail(
      `expected shape of input (${numbers(...extentsOf(misfit))}) to match shape of output (${numbers(...shape)})`,
    );
}

export function verifyReduce(verifier: Verifier): void {
  const { op } = verifier;
  const dimensions = integerList(op, 'dimensions');
  if (dimensions.some((dimension, index) => index > 0 && dimension <= dimensions[index - 1])) {
    verifier.fail(
      "attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order",
      { code: 'invalid-attribute' },
    );
  }
  const groups = [
    ['input', inputsOf(op)],
    ['output', initsOf(op)],
  ] as const;
  const [input, init] = groups.map(([role, uses]) => {
    const shape = extentsOf(uses[0] ?? notUnderstood());
    const index = uses.findIndex((use) => !hasShape(use, shape));
    if (index < 0) return shape;
    return verifier.fail(
      `expects all ${role}s to have the same shapes. Shape at ${role}-index ${index} is not equal to the shape at ${role}-index 0.`,
    );
  });
  if (!areDistinctDimensions(dimensions, input.length))
    verifier.fail(`dimensions for reduction should be in the range [0, ${input.length - 1}].`);
  const kept = without(input, dimensions);
  if (kept.length !== init.length)
    verifier.fail(`number of dimensions after reduction ${kept.length} doesn't match the init rank ${init.length}`);
  if (kept.join() !== init.join())
    verifier.fail(
      `init dimensions [${numbers(...init)}] doesn't match input dimensions after reduction [${numbers(...kept)}]`,
    );
  const written = argumentTypes(op);
  if (written.length !== op.operands.length) verifier.fail('mismatching number of operands and block arguments');
  op.operands.forEach(({ type }, index) => {
    if (!differ(scalarOf(type), written[index])) return;
    verifier.fail(
      `${index < groups[0][1].length ? 'input' : 'output'} element type ${quoteType(scalarOf(type))} does not match corresponding block argument type ${quoteType(written[index])}`,
    );
  });
}

export function verifyTranspose(verifier: Verifier): void {
  const { op } = verifier;
  const permutation = integerList(op, 'permutation');
  const [input, init] = op.operands.map(extentsOf);
  if (!areDistinctDimensions(permutation, permutation.length)) verifier.fail('permutation is not valid');
  if (input.length !== init.length) verifier.fail(`input rank ${input.length} does not match init rank ${init.length}`);
  if (input.length !== permutation.length)
    verifier.fail(`size of permutation ${permutation.length} does not match the argument rank ${input.length}`);
  permutation.forEach((source, index) => {
    if (input[source] === init[index]) return;
    verifier.fail(
      `dim(result, ${index}) = ${numbers(init[index])} doesn't match dim(input, permutation[${index}]) = ${numbers(input[source])}`,
    );
  });
}

export function verifyBroadcast(verifier: Verifier): void {
  const { op } = verifier;
  const added = integerList(op, 'dimensions');
  const [input, init] = op.operands.map(extentsOf);
  if (input.length + added.length !== init.length) {
    verifier.fail(
      `input rank plus added dimensions does not match init rank. input rank: ${input.length}, dimensions size: ${added.length}, init rank: ${init.length}`,
    );
  }
  const stray = added.findIndex((dimension) => dimension < 0 || dimension >= init.length);
  if (stray >= 0)
    verifier.fail(`dimension ${stray} is out of range. expected range: [0, ${init.length - 1}], got: ${added[stray]}`);
  without([...init.keys()], added).forEach((target, index) => {
    if (index >= input.length) verifier.fail('dimensions should not contain duplicates');
    if (input[index] === init[target]) return;
    verifier.fail(
      `input dim ${index} should match init dim ${target}. input: ${numbers(input[index])}, init: ${numbers(init[target])}`,
    );
  });
}

export function verifySoftmax(verifier: Verifier): void {
  const { op } = verifier;
  const [input, output] = op.operands.map((use) => rankedTypeOf(use).shape);
  if (!shapesAreCompatible(input, output)) verifier.fail('incompatible output shape');
  if (!areDistinctDimensions([integerOf(op.attribute('dimension')) ?? notUnderstood()], input.length))
    verifier.fail('incorrect dimension specified', { hint: `The input has rank ${input.length}.` });
  verifyDestinations(verifier);
}
