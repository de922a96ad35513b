/** What the host does next, after an OpenACC directive. */
import {
  COMPUTE_CONSTRUCTS,
  calleeOf,
  clausesOf,
  hostOperandOf,
  isLibrary,
  makerOf,
  type VariableUse,
  variableOf,
} from '../../dataflow/acc-variables';
import { constantOf } from '../../dataflow/constants';
import { stringOf } from '../../ir/attribute-queries';
import { Operation } from '../../ir/operation';
import { shapeOf } from '../../ir/type-queries';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { isForLoop } from '../memory/order';

/** `settles` ends a search with nothing found. */
export type Verdict = 'found' | 'settles' | undefined;

const MOST_OPS = 1000;

/** The first op that `judge` finds on the host's way on from `start`. The search ends where that way is not certain. */
export function nextOnHost(reader: Reader, start: Operation, judge: (op: Operation) => Verdict): Operation | undefined {
  let left = MOST_OPS;
  let found: Operation | undefined;
  /** Whether the search goes on. */
  const visit = (op: Operation): boolean => {
    const verdict = left-- <= 0 || !op.isParsed ? 'settles' : judge(op);
    if (verdict === 'found') found ??= op;
    if (verdict === 'settles') return false;
    if (COMPUTE_CONSTRUCTS.includes(op.name)) return true;
    const before = found;
    const goesOn = op.regions.every(({ blocks }) => blocks.every((block) => [...reader.opsOf(block)].every(visit)));
    // In a loop or a branch, what settles may run first though it is written last.
    if (!goesOn && op.name !== 'acc.data') found = before;
    return goesOn;
  };
  for (let from: Operation | undefined = start; from?.block; from = from.parent) {
    reader.lastOp(from.block);
    for (let op = from.next; op instanceof Operation; op = op.next) {
      if (!visit(op) || found || op.successors.length > 0) return found;
    }
    const { parent } = from;
    if (!parent || (reader.read(parent).name !== 'acc.data' && !isForLoop(parent))) break;
  }
  return undefined;
}

/** A function of the program's own, or an unknown op, may hold any directive. */
export function mayHoldDirectives(op: Operation): boolean {
  const callee = calleeOf(op);
  return !op.definition || (callee !== undefined && !isLibrary(callee));
}

export const isConditional = (construct: Operation): boolean =>
  construct.attribute('selfAttr') !== undefined ||
  ['ifCond', 'selfCond'].some((name) => construct.optionalOperand(name));

export const nameIn = (clause: Operation): string =>
  stringOf(clause.attribute('name')) ?? hostOperandOf(clause)?.name ?? '';

export const clauseFor = (reader: Reader, construct: Operation, variable: Value): Operation | undefined =>
  clausesOf(reader, construct).find((clause) => variableOf(reader, clause.operands[0]).variable === variable);

export function dataConstructsAround(reader: Reader, op: Operation): Operation[] {
  const constructs: Operation[] = [];
  for (let { parent } = op; parent; parent = parent.parent) {
    if (parent.name === 'acc.data') constructs.push(reader.read(parent));
  }
  return constructs;
}

/** A `copyout` copies nothing while a data construct around it keeps the variable on the device. */
export const isKeptOnDevice = (reader: Reader, exit: Operation, variable: Value): boolean =>
  exit.name === 'acc.copyout' &&
  dataConstructsAround(reader, exit).some((construct) => {
    const clause = isConditional(construct) ? undefined : clauseFor(reader, construct, variable);
    return clause && /^acc\.(?:copyin|create|present)$/.test(clause.name) && namesAll(reader, clause);
  });

export function numberAt(reader: Reader, use: Use | undefined): bigint | undefined {
  const constant = use && constantOf(use, (each) => reader.definingOp(each));
  return constant?.kind === 'integer-attr' ? constant.value : undefined;
}

function namesAll(reader: Reader, clause: Operation): boolean {
  const host = hostOperandOf(clause);
  if (!host || !variableOf(reader, host).isWhole) return false;
  return clause.operandGroup('bounds').every((use) => {
    const bounds = reader.definingOp(use);
    const [lower, upper, extent] = ['lowerbound', 'upperbound', 'extent'].map((name) =>
      numberAt(reader, bounds?.optionalOperand(name)),
    );
    // Other front ends than flang give the section's extent, and not the array's.
    const shape = shapeOf(host.type);
    const size = shape ? shape.length === 1 && BigInt(shape[0]) : extent;
    return lower === 0n && upper !== undefined && upper + 1n === size;
  });
}

/** Whether the read certainly takes in something that the clause names. */
export const readsSection = (reader: Reader, read: VariableUse, clause: Operation): boolean =>
  namesAll(reader, clause) || (!read.part && read.use.type.kind !== 'memref');

/** The indices of an access to one element, where all are constants. */
export function constantPlaceOf(reader: Reader, { op, use, part }: VariableUse): string | undefined {
  const indexed = part ? makerOf(part)?.operands.slice(1) : op.operands.slice(op.operands.indexOf(use) + 1);
  const indices = indexed?.filter(({ type }) => type.kind === 'index' || type.kind === 'integer') ?? [];
  const numbers = indices.map((index) => numberAt(reader, index));
  return numbers.length === 0 || numbers.includes(undefined) ? undefined : numbers.join();
}
