/** Loop wrappers, which say how the one loop inside them runs. Nested ones form a composite construct. */
import { elementsOf, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printAttribute } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { childrenOf, forbid, forbidPlain, groupSize, rules, valueKey } from '../common/requirements';
import { declarationOf, reductions, UNDEFINED_SYMBOL } from './data-sharing';

export function isWrapper(op: Operation | undefined): boolean {
  if (!op) return false;
  return (op.definition ?? notUnderstood()).hasTrait('LoopWrapperInterface');
}

export const isComposite = (op: Operation): boolean => hasFlag(op, 'omp.composite');

export function verifyAllocators(verifier: Verifier): void {
  if (groupSize(verifier.op, 'allocate_vars') === groupSize(verifier.op, 'allocator_vars')) return;
  verifier.failPlain('expected equal sizes for allocate and allocator variables');
}

export function registerWrappers(dialect: DialectBuilder): void {
  const linear = forbidPlain((op) => {
    const count = groupSize(op, 'linear_vars');
    return count > 0 && (elementsOf(op.attribute('linear_var_types'))?.length ?? count) !== count;
  }, 'Ill-formed type attributes for linear variables');
  const onlySimd: Verify = (verifier) => {
    if ((nestedWrapper(verifier) ?? 'omp.simd') !== 'omp.simd')
      verifier.failPlain("only supported nested wrapper is 'omp.simd'");
  };
  const standalone: Verify = (verifier) => {
    if (nestedWrapper(verifier) || isWrapper(verifier.op.parent))
      verifier.fail('expected to be a standalone loop wrapper');
  };
  const compositeIfWrapping: Verify = (verifier) => verifyComposite(verifier, nestedWrapper(verifier) !== undefined);

  dialect.op('omp.loop', rules(reductions(), standalone));
  dialect.op(
    'omp.workshare.loop_wrapper',
    rules((verifier) => {
      if (!verifier.enclosing(({ name }) => name === 'omp.workshare'))
        verifier.fail('must be nested in an omp.workshare');
    }, standalone),
  );
  dialect.op(
    'omp.wsloop',
    rules(
      linear,
      reductions(),
      (verifier) => verifyComposite(verifier, nestedWrapper(verifier) !== undefined || isWrapper(verifier.op.parent)),
      onlySimd,
    ),
  );
  dialect.op(
    'omp.simd',
    rules(verifySimd, linear, (verifier) => {
      if (nestedWrapper(verifier)) verifier.fail("must wrap an 'omp.loop_nest' directly");
    }),
  );
  dialect.op(
    'omp.distribute',
    rules(
      forbid(
        (op) => op.optionalOperand('dist_schedule_chunk_size') && !hasFlag(op, 'dist_schedule_static'),
        'chunk size set without dist_schedule_static being present',
      ),
      verifyAllocators,
      compositeIfWrapping,
      verifyDistributed,
    ),
  );
  dialect.op(
    'omp.taskloop',
    rules(
      verifyAllocators,
      reductions(),
      reductions('in_reduction'),
      forbidPlain(
        (op) => groupSize(op, 'reduction_vars') > 0 && hasFlag(op, 'nogroup'),
        'if a reduction clause is present on the taskloop directive, the nogroup clause must not be specified',
      ),
      forbidPlain(
        (op) => repeats(op, 'reduction_vars', 'in_reduction_vars'),
        'the same list item cannot appear in both a reduction and an in_reduction clause',
      ),
      forbidPlain(
        (op) => op.optionalOperand('grainsize') && op.optionalOperand('num_tasks'),
        'the grainsize clause and num_tasks clause are mutually exclusive and may not appear on the same taskloop directive',
      ),
      compositeIfWrapping,
      onlySimd,
    ),
  );
}

function repeats(op: Operation, ...groups: string[]): boolean {
  const keys = groups.flatMap((name) => op.operandGroup(name).map(valueKey));
  return new Set(keys).size < keys.length;
}

/** Checks what the wrapper holds, and gives its name unless it is the loop itself. */
function nestedWrapper(verifier: Verifier): string | undefined {
  const ops = childrenOf(verifier);
  if (ops.length !== 1) verifier.fail('loop wrapper does not contain exactly one nested op');
  if (ops[0].name === 'omp.loop_nest') return undefined;
  return isWrapper(ops[0])
    ? ops[0].name
    : verifier.fail('nested in loop wrapper is not another loop wrapper or `omp.loop_nest`');
}

export function verifyComposite(verifier: Verifier, expected: boolean, noun = 'wrapper'): void {
  if (isComposite(verifier.op) === expected) return;
  verifier.failPlain(`'omp.composite' attribute ${expected ? 'missing from ' : 'present in non-'}composite ${noun}`);
}

function verifyDistributed(verifier: Verifier): void {
  const nested = nestedWrapper(verifier) ?? 'omp.simd';
  if (nested === 'omp.simd') return;
  if (nested !== 'omp.wsloop') verifier.failPlain("only supported nested wrappers are 'omp.simd' and 'omp.wsloop'");
  const parent = verifier.parent();
  if (parent.name === 'omp.parallel' && isComposite(parent)) return;
  verifier.failPlain(
    "an 'omp.wsloop' nested wrapper is only allowed when a composite 'omp.parallel' is the direct parent",
  );
}

function verifySimd(verifier: Verifier): void {
  const { op } = verifier;
  if ((integerOf(op.attribute('simdlen')) ?? 0) > (integerOf(op.attribute('safelen')) ?? Number.POSITIVE_INFINITY)) {
    verifier.fail(
      'simdlen clause and safelen clause are both present, but the simdlen value is not less than or equal to safelen value',
    );
  }
  const count = groupSize(op, 'aligned_vars');
  const alignments = elementsOf(op.attribute('alignments'));
  if (count === 0 && alignments) verifier.fail('unexpected alignment values attribute');
  if (count !== (alignments?.length ?? 0)) verifier.fail('expected as many alignment values as aligned variables');
  if (repeats(op, 'aligned_vars')) verifier.fail('aligned variable used more than once');
  for (const alignment of alignments ?? []) {
    if ((integerOf(alignment) ?? verifier.fail('expected integer alignment')) <= 0)
      verifier.fail('alignment should be greater than 0');
  }
  if (repeats(op, 'nontemporal_vars')) verifier.fail('nontemporal variable used more than once');
  verifyComposite(verifier, isWrapper(op.parent));
  for (const symbol of elementsOf(op.attribute('private_syms')) ?? []) {
    const privatizer =
      declarationOf(verifier, symbol, 'omp.private') ??
      verifier.failPlain(`Cannot find privatizer '${printAttribute(symbol)}'`, UNDEFINED_SYMBOL);
    if (privatizer.enumKeyword('data_sharing_type') === 'firstprivate')
      verifier.failPlain('FIRSTPRIVATE cannot be used with SIMD');
  }
}
