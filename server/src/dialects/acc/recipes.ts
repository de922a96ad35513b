/** The recipes that say how to make, combine and destroy the private copies of a variable. */
import { heldType } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import type { Edition } from './editions';

export function registerRecipes(dialect: DialectBuilder, edition: Edition): void {
  dialect.op('acc.private.recipe', { verify: (verifier) => verifyPrivateRecipe(verifier, edition) });
  dialect.op('acc.firstprivate.recipe', { verify: (verifier) => verifyFirstprivateRecipe(verifier, edition) });
  dialect.op('acc.reduction.recipe', { verify: verifyReductionRecipe });
}

function verifyPrivateRecipe(verifier: Verifier, { typedRecipes }: Edition): void {
  const [init, destroy] = verifier.op.regions;
  verifyTakesVariable(verifier, init, 'init', 'privatization');
  if (typedRecipes) verifyYieldsVariable(verifier, init, 'init', 'privatization');
  if (destroy.blockCount > 0) verifyTakesVariable(verifier, destroy, 'destroy', 'privatization');
}

function verifyFirstprivateRecipe(verifier: Verifier, { typedRecipes }: Edition): void {
  const [init, copy, destroy] = verifier.op.regions;
  verifyTakesVariable(verifier, init, 'init', 'privatization');
  if (typedRecipes) verifyYieldsVariable(verifier, init, 'init', 'privatization');
  verifyHasBody(verifier, copy, 'copy');
  const { length } = copy.arguments;
  if (length < 2 || (typedRecipes && length > 2) || !startsWithVariables(verifier, copy, 1)) {
    verifier.fail('expects copy region with two arguments of the privatization type', argumentsHint(verifier, copy));
  }
  if (destroy.blockCount > 0) verifyTakesVariable(verifier, destroy, 'destroy', 'privatization');
}

function verifyReductionRecipe(verifier: Verifier): void {
  const [init, combiner] = verifier.op.regions;
  verifyTakesVariable(verifier, init, 'init', 'reduction');
  verifyHasBody(verifier, combiner, 'combiner');
  if (!startsWithVariables(verifier, combiner, 2)) {
    verifier.fail(
      'expects combiner region with the first two arguments of the reduction type',
      argumentsHint(verifier, combiner),
    );
  }
  verifyYieldsVariable(verifier, combiner, 'combiner', 'reduction');
}

function verifyYieldsVariable(verifier: Verifier, region: Region, name: string, purpose: string): void {
  const type = recipeType(verifier);
  for (const block of region.blocks) {
    const last = verifier.lastOp(block);
    if (last?.name !== 'acc.yield' || (last.operands.length === 1 && !differ(last.operands[0].type, type))) continue;
    // A type that is wrong only where the yield writes it has its own error.
    if (last.operands.length === 1 && differ(verifier.value(last.operands[0]).type, last.operands[0].type)) continue;
    verifier.fail(`expects ${name} region to yield a value of the ${purpose} type`, {
      code: 'signature-mismatch',
      hint: `The recipe's type is ${quoteType(type)}; the region yields ${listTypes(last.operands)}.`,
      notes: [{ at: last, message: 'the region yields here' }],
    });
  }
}

function verifyTakesVariable(verifier: Verifier, region: Region, name: string, purpose: string): void {
  verifyHasBody(verifier, region, name);
  if (!startsWithVariables(verifier, region, 1)) {
    verifier.fail(`expects ${name} region first argument of the ${purpose} type`, argumentsHint(verifier, region));
  }
}

function verifyHasBody(verifier: Verifier, region: Region, name: string): void {
  if (region.blockCount === 0) verifier.fail(`expects non-empty ${name} region`);
}

/** Whether the region's first `count` arguments can have the recipe's type. Bounds may follow them. */
function startsWithVariables(verifier: Verifier, region: Region, count: number): boolean {
  const type = recipeType(verifier);
  const first = region.arguments.slice(0, count);
  return first.length === count && first.every((argument) => !differ(argument.type, type));
}

const recipeType = (verifier: Verifier): Type => heldType(verifier.op.attribute('type')) ?? notUnderstood();

const argumentsHint = (verifier: Verifier, region: Region): ReportOptions => ({
  hint: `The recipe's type is ${quoteType(recipeType(verifier))}; the region takes ${listTypes(region.arguments)}.`,
});

const listTypes = (values: readonly { readonly type: Type }[]): string =>
  values.map(({ type }) => quoteType(type)).join(', ') || 'nothing';
