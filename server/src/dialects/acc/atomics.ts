/** The `acc.atomic` ops. As in the OpenACC specification, `x` is the shared location and `v` receives its value. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Block } from '../../ir/region';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';

const READ = 'acc.atomic.read';
const WRITE = 'acc.atomic.write';
const UPDATE = 'acc.atomic.update';
const CAPTURE_SEQUENCES = [
  [UPDATE, READ],
  [READ, UPDATE],
  [READ, WRITE],
] as const;

export function registerAtomics(dialect: DialectBuilder): void {
  dialect.op(READ, { verify: verifyRead });
  dialect.op(WRITE, { verify: verifyWrite });
  dialect.op(UPDATE, { verify: verifyUpdate });
  dialect.op('acc.atomic.capture', { verify: verifyCapture });
}

export function verifyRead(verifier: Verifier): void {
  const { op } = verifier;
  if (isSameValue(op.operand('x'), op.operand('v'))) {
    verifier.failPlain('read and write must not be to the same location for atomic reads');
  }
}

export function verifyWrite(verifier: Verifier): void {
  verifyPointee(verifier, verifier.op.operand('expr').type, 'address must dereference to value type');
}

export function verifyUpdate(verifier: Verifier): void {
  const body = bodyOf(verifier.op);
  if (body.arguments.length !== 1) verifier.failPlain('the region must accept exactly one argument');
  const { type } = body.arguments[0];
  verifyPointee(
    verifier,
    type,
    'the type of the operand must be a pointer type whose element type is the same as that of the region argument',
  );
  const terminator = verifier.lastOp(body);
  if (terminator?.name !== `${verifier.op.definition?.dialect}.yield`) return;
  if (terminator.operands.length !== 1) {
    verifier.failPlain('only updated value must be returned', {
      code: 'signature-mismatch',
      hint: `The region yields ${terminator.operands.length} values.`,
    });
  }
  const [yielded] = terminator.operands;
  // A type that is wrong only where the yield writes it has its own error.
  if (differ(yielded.type, type) && !differ(verifier.value(yielded).type, yielded.type)) {
    verifier.failPlain('input and yielded value must have the same type', {
      code: 'signature-mismatch',
      hint: `The region takes ${quoteType(type)} and yields ${quoteType(yielded.type)}.`,
      notes: [{ at: yielded, message: 'yielded here' }],
    });
  }
}

export function verifyCapture(verifier: Verifier): void {
  const ops = [...verifier.opsOf(bodyOf(verifier.op))];
  if (ops.length !== 3) {
    verifier.failPlain('expected three operations in atomic.capture region (one terminator, and two atomic ops)');
  }
  const [first, second] = ops;
  if (!CAPTURE_SEQUENCES.some((names) => mayBe(first, names[0]) && mayBe(second, names[1]))) {
    verifier.failPlain('invalid sequence of operations in the capture region', {
      at: first,
      hint: 'It must hold an update and then a read, or a read and then an update or a write.',
    });
  }
  const [firstLocation, secondLocation] = [first.operand('x'), second.operand('x')];
  if (isSameValue(firstLocation, secondLocation)) return;
  verifier.failPlain(
    mayBe(first, UPDATE)
      ? 'updated variable in atomic.update must be captured in second operation'
      : 'captured variable in atomic.read must be updated in second operation',
    { at: first, notes: [{ at: secondLocation, message: `the second operation works on ${secondLocation.name}` }] },
  );
}

/** Of the pointer-like types that we can see into, only a memref says what it points to. */
function verifyPointee(verifier: Verifier, type: Type, message: string): void {
  const pointer = verifier.op.operand('x').type;
  if (pointer.kind !== 'memref' || !differ(pointer.element, type)) return;
  verifier.failPlain(message, {
    code: 'type-constraint',
    hint: `${quoteType(pointer)} points to ${quoteType(pointer.element)}, not ${quoteType(type)}.`,
  });
}

const bodyOf = (op: Operation): Block => op.regions[0].entryBlock ?? notUnderstood();

/** OpenMP's atomics implement the same interfaces, and an op that no table has may too. */
const mayBe = (op: Operation, name: string): boolean => op.name.replace(/^omp\./, 'acc.') === name || !op.definition;

/** For uses in one block, where a name has one meaning. */
const isSameValue = (a: Use, b: Use): boolean => a.name === b.name && a.number === b.number;
