/** Atomics, critical and ordered regions, scans and cancellation. */
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printAttribute } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Verifier, Verify } from '../../semantics/verifier';
import { verifyCapture, verifyRead, verifyUpdate, verifyWrite } from '../acc/atomics';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { childrenOf, forbidPlain, groupSize, rules } from '../common/requirements';
import { isOpenMp } from './constructs';
import { declarationOf, UNDEFINED_SYMBOL } from './data-sharing';

export function registerSynchronization(dialect: DialectBuilder): void {
  const order = (forbidden: string, noun: string): Verify =>
    forbidPlain(
      (op) => ['acq_rel', forbidden].includes(op.enumKeyword('memory_order') ?? ''),
      `memory-order must not be acq_rel or ${forbidden} for atomic ${noun}`,
    );
  dialect.op('omp.atomic.read', rules(verifyRead, order('release', 'reads'), verifyHint));
  dialect.op('omp.atomic.write', rules(verifyWrite, order('acquire', 'writes'), verifyHint));
  dialect.op('omp.atomic.update', rules(order('acquire', 'updates'), verifyHint, verifyUpdate));
  dialect.op(
    'omp.atomic.capture',
    rules(verifyHint, verifyCapture, (verifier) => {
      for (const clause of ['hint', 'memory_order']) {
        if (childrenOf(verifier).some((op) => hasFlag(op, clause)))
          verifier.fail(`operations inside capture region must not have ${clause} clause`);
      }
    }),
  );
  dialect.op('omp.critical.declare', rules(verifyHint));
  dialect.op(
    'omp.critical',
    rules((verifier) => {
      const name = verifier.op.attribute('name');
      if (!name || declarationOf(verifier, name, 'omp.critical.declare')) return;
      verifier.fail(
        `expected symbol reference ${printAttribute(name)} to point to a critical declaration`,
        UNDEFINED_SYMBOL,
      );
    }),
  );
  dialect.op(['omp.ordered', 'omp.ordered.region'], { verify: verifyOrdered });
  dialect.op(['omp.cancel', 'omp.cancellation_point'], { verify: verifyCancellation });
  dialect.op(
    'omp.scan',
    rules(
      forbidPlain(
        (op) => groupSize(op, 'inclusive_vars') > 0 === groupSize(op, 'exclusive_vars') > 0,
        'Exactly one of EXCLUSIVE or INCLUSIVE clause is expected',
      ),
      (verifier) => {
        if (
          ['omp.wsloop', 'omp.simd'].some((name) => around(verifier, name)?.enumKeyword('reduction_mod') === 'inscan')
        )
          return;
        verifier.failPlain(
          'SCAN directive needs to be enclosed within a parent worksharing loop construct or SIMD construct with INSCAN reduction modifier',
        );
      },
    ),
  );
}

const around = (verifier: Verifier, name: string): Operation | undefined =>
  verifier.enclosing((op) => op.name === name);

function verifyHint(verifier: Verifier): void {
  const hint = integerOf(verifier.op.attribute('hint')) ?? 0;
  if ((hint & 3) === 3)
    verifier.fail('the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined');
  if ((hint & 12) === 12)
    verifier.fail('the hints omp_sync_hint_nonspeculative and omp_sync_hint_speculative cannot be combined.');
}

function verifyOrdered(verifier: Verifier): void {
  const isRegion = verifier.op.regions.length > 0;
  const loop = around(verifier, 'omp.loop_nest');
  if (!loop) {
    if (isRegion) return;
    verifier.fail('must be nested inside of a loop');
  }
  const wrapper = verifier.read(loop.parent ?? notUnderstood());
  if (wrapper.name === 'omp.wsloop') {
    const depth =
      integerOf(wrapper.attribute('ordered')) ??
      verifier.fail('the enclosing worksharing-loop region must have an ordered clause');
    if (isRegion !== (depth === 0))
      verifier.fail(`the enclosing loop's ordered clause must ${isRegion ? 'not ' : ''}have a parameter present`);
  } else if (wrapper.name !== 'omp.simd')
    verifier.fail('must be nested inside of a worksharing, simd or worksharing simd loop');
  if (isRegion) return;
  const count = integerOf(verifier.op.attribute('doacross_num_loops')) ?? notUnderstood();
  if (integerOf(around(verifier, 'omp.wsloop')?.attribute('ordered')) === count) return;
  verifier.fail(
    'number of variables in depend clause does not match number of iteration variables in the doacross loop',
  );
}

function verifyCancellation(verifier: Verifier): void {
  const isCancel = verifier.op.name === 'omp.cancel';
  const parent =
    verifier.enclosing(isOpenMp) ??
    verifier.fail(isCancel ? 'Orphaned cancel construct' : 'Orphaned cancellation point');
  const outer = parent.parent ?? notUnderstood();
  const kind = verifier.op.enumKeyword('cancel_directive') ?? notUnderstood();
  const places: Record<string, readonly [boolean, string]> = {
    parallel: [parent.name === 'omp.parallel', 'parallel'],
    loop: [outer.name === 'omp.wsloop', 'worksharing-loop'],
    sections: [outer.name === 'omp.sections', 'sections'],
    taskgroup: [parent.name === 'omp.task' || outer.name === 'omp.taskloop', 'task'],
  };
  const [isInPlace, place] = places[kind] ?? notUnderstood();
  if (!isInPlace)
    verifier.fail(`${isCancel ? 'cancel' : 'cancellation point'} ${kind} must appear inside a ${place} region`);
  if (!isCancel || (kind !== 'loop' && kind !== 'sections')) return;
  const construct = `A ${kind === 'loop' ? 'worksharing' : kind} construct that is canceled must not have`;
  if (hasFlag(verifier.read(outer), 'nowait')) verifier.failPlain(`${construct} a nowait clause`);
  if (kind === 'loop' && hasFlag(outer, 'ordered')) verifier.failPlain(`${construct} an ordered clause`);
}
