/** The recipes that a `do concurrent` names: `fir.local` and `fir.declare_reduction`. */
import { keywordOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { differ, listsDiffer, typesOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { typeNamed } from './rules';

export function registerRecipes(dialect: DialectBuilder): void {
  dialect.op('fir.local', { verify: verifyLocal });
  dialect.op('fir.declare_reduction', { verify: verifyReduction });
}

const isEmpty = (region: Region): boolean => (region.isClosed ? region.blockCount === 0 : notUnderstood());

/** The terminators that leave the region. */
const exitsOf = (verifier: Verifier, region: Region): Operation[] =>
  region.blocks.flatMap((block) => {
    const last = verifier.lastOp(block);
    return last?.definition?.hasTrait('IsTerminator') && last.successors.length === 0 ? [last] : [];
  });

function verifyLocal(verifier: Verifier): void {
  const { op } = verifier;
  // The regions may take a reference to the recipe's type, so their first argument sets the type.
  const type = op.regions.flatMap((region) => region.arguments)[0]?.type ?? typeNamed(op, 'type');
  const [init, copy, dealloc] = op.regions;
  const stray = op.regions.flatMap((region) => region.arguments).find((argument) => differ(argument.type, type));
  if (stray)
    verifier.failPlain(`Region argument type mismatch: got ${quoteType(stray.type)} expected ${quoteType(type)}.`);
  verifyLocalRegion(verifier, init, 'init', type);
  const kind = keywordOf(op.attribute('locality_specifier_type'));
  if (kind === 'local' && !isEmpty(copy)) verifier.failPlain('`local` specifiers do not require a `copy` region.');
  if (kind === 'local_init' && isEmpty(copy))
    verifier.failPlain('`local_init` specifiers require at least a `copy` region.');
  verifyLocalRegion(verifier, copy, 'copy', type);
  verifyLocalRegion(verifier, dealloc, 'dealloc', undefined);
}

/** A region that yields a value takes the original and the local variable; the other takes only the local one. */
function verifyLocalRegion(verifier: Verifier, region: Region, name: string, yielded: Type | undefined): void {
  if (isEmpty(region)) return;
  const [expected, count] = [yielded ? 2 : 1, region.arguments.length];
  if (count !== expected) verifier.failPlain(`\`${name}\`: expected ${expected} region arguments, got: ${count}`);
  for (const at of exitsOf(verifier, region)) {
    if (at.name !== 'fir.yield') verifier.failPlain('expected exit block terminator to be an `fir.yield` op.', { at });
    const types = typesOf(at.operands);
    if (!listsDiffer(types, yielded ? [yielded] : [])) continue;
    if (!yielded) verifier.failPlain('Did not expect any values to be yielded.', { at });
    const found = types.map(quoteType).join(', ') || 'None';
    verifier.failPlain(`Invalid yielded value. Expected type: ${quoteType(yielded)}, got: ${found}`, { at });
  }
}

function verifyReduction(verifier: Verifier): void {
  const type = typeNamed(verifier.op, 'type');
  const [alloc, initializer, combiner, atomic, cleanup] = verifier.op.regions;
  const expect = (holds: boolean, what: string): void => {
    if (!holds) verifier.fail(`expects ${what}`);
  };
  const takes = (region: Region, types: readonly Type[]): boolean => !listsDiffer(typesOf(region.arguments), types);
  const expectYields = (region: Region, name: string): void =>
    expect(
      exitsOf(verifier, region).every(
        (exit) => exit.name !== 'fir.yield' || !listsDiffer(typesOf(exit.operands), [type]),
      ),
      `${name} region to yield a value of the reduction type`,
    );
  expectYields(alloc, 'alloc');
  expect(!isEmpty(initializer), 'non-empty initializer region');
  const count = initializer.arguments.length;
  expect(count === 1 || count === 2, 'one or two arguments to the initializer region');
  if (isEmpty(alloc)) expect(count === 1, 'one argument to the initializer region when no allocation region is used');
  else expect(count === 2, 'two arguments to the initializer region when an allocation region is used');
  expect(takes(initializer, [type, type].slice(0, count)), 'initializer region argument to match the reduction type');
  expectYields(initializer, 'initializer');
  expect(!isEmpty(combiner), 'non-empty reduction region');
  expect(takes(combiner, [type, type]), 'reduction region with two arguments of the reduction type');
  expectYields(combiner, 'reduction');
  const first = atomic.arguments[0]?.type ?? type;
  expect(
    isEmpty(atomic) || takes(atomic, [first, first]),
    'atomic reduction region with two arguments of the same type',
  );
  expect(isEmpty(cleanup) || takes(cleanup, [type]), 'cleanup region with one argument of the reduction type');
}
