/** The values that flow into, between and out of an op's regions: `RegionBranchOpInterface` and `LoopLikeOpInterface`. */
import { EMPTY } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { differ, typesOf } from '../../ir/type-queries';
import type { Use, Value } from '../../ir/value';
import type { RegisteredOp } from '../../semantics/rules';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import { firstMismatch } from './function-queries';

/** Where control goes, and the values that receive what is passed there. */
export interface FlowTarget {
  /** The region's number; undefined for what follows the op. */
  readonly region?: number;
  readonly inputs: readonly Value[];
}

export const toResults = (op: Operation): FlowTarget => ({ inputs: op.results });

/** Checks the edge that leaves `exit`, or that starts before the regions where there is no `exit`. */
export function verifyEdge(
  verifier: Verifier,
  exit: Operation | undefined,
  operands: readonly Use[],
  { region, inputs }: FlowTarget,
  hint?: string,
): void {
  const index = operands.length === inputs.length ? firstPassedMismatch(verifier, operands, inputs) : undefined;
  if (index === -1) return;
  const problem =
    index === undefined
      ? `region branch point has ${operands.length} operands, but region successor needs ${inputs.length} inputs`
      : `successor operand type #${index} ${quoteType(operands[index].type)} should match ` +
        `successor input type #${index} ${quoteType(inputs[index].type)}`;
  const from = exit ? nameExit(verifier, exit) : 'parent';
  const to = region === undefined ? 'parent' : `Region #${region}`;
  verifier.fail(`along control flow edge from ${from} to ${to}: ${problem}`, {
    code: 'signature-mismatch',
    hint: hint ?? (exit && index === undefined ? passingHint(exit, inputs) : undefined),
    stage: 'exit',
    impliedNote: exit || !verifier.conventions.edgesStartAtTerminators ? undefined : 'region branch point',
    notes: exit && [{ at: exit, message: 'region branch point', isUpstream: true }],
  });
}

/** Checks the edge to `target` from each terminator that leaves `region` with its operands. */
export function verifyExits(verifier: Verifier, region: Region, target: FlowTarget, hint?: string): void {
  for (const block of region.blocks) {
    const exit = verifier.lastOp(block);
    if (!exit?.definition || isMisplaced(exit)) continue;
    if (exit.definition.hasTrait('ReturnLike')) verifyEdge(verifier, exit, exit.operands, target, hint);
    else if (exit.definition.hasTrait('RegionBranchTerminatorOpInterface'))
      verifyEdge(verifier, exit, EMPTY, target, hint);
  }
}

/** Checks a loop whose `inits` become its `carried` arguments, which `exit` yields anew, and at last its results. */
export function verifyCarriedValues(
  verifier: Verifier,
  inits: readonly Use[],
  carried: readonly Value[],
  exit: Operation,
): void {
  const { results } = verifier.op;
  // A yield of nothing is left to the check of its edge.
  const yielded = exit.operands;
  const plain: ReportOptions = { code: 'signature-mismatch' };
  const atExit = (): ReportOptions => ({ ...plain, notes: [{ at: exit, message: 'the values are yielded here' }] });
  if (inits.length !== carried.length) {
    verifier.fail(`different number of inits and region iter_args: ${inits.length} != ${carried.length}`, plain);
  }
  if (yielded.length > 0 && yielded.length !== carried.length) {
    const counts = `${carried.length} != ${yielded.length}`;
    verifier.fail(`different number of region iter_args and yielded values: ${counts}`, atExit());
  }
  if (results.length !== carried.length) {
    const counts = `${results.length} != ${carried.length}`;
    verifier.fail(`different number of loop results and region iter_args: ${counts}`, plain);
  }
  const init = firstPassedMismatch(verifier, inits, carried);
  if (init >= 0) verifier.fail(differentTypes(init, 'init', inits, 'region iter_arg', carried), plain);
  const next = firstPassedMismatch(verifier, yielded, carried);
  if (next >= 0) verifier.fail(differentTypes(next, 'region iter_arg', carried, 'yielded value', yielded), atExit());
  const result = firstMismatch(carried, typesOf(results));
  if (result >= 0) verifier.fail(differentTypes(result, 'region iter_arg', carried, 'loop result', results), plain);
}

/**
 * The index of the first operand that does not have its receiver's type, or -1. Ends the verifier where only the type
 * written at the use is wrong, because that has its own error.
 */
export function firstPassedMismatch(verifier: Verifier, operands: readonly Use[], inputs: readonly Value[]): number {
  const index = operands.findIndex(({ type }, position) => differ(type, inputs[position].type));
  return index < 0 || differ(verifier.value(operands[index]).type, inputs[index].type) ? index : notUnderstood();
}

/** Ends the verifier where the entry block's label could not be read. */
export function entryArguments(region: Region): readonly Value[] {
  return region.entryBlock?.syntaxError ? notUnderstood() : region.arguments;
}

/** Whether the op reports that it stands in the wrong parent, so that the parent need not. */
export function isMisplaced(op: Operation): boolean {
  const parents = (op.definition as RegisteredOp | undefined)?.spec.parents;
  return parents !== undefined && !parents.includes(op.parent?.name ?? '');
}

function nameExit({ op, conventions }: Verifier, exit: Operation): string {
  if (conventions.edgesStartAtTerminators) return `Operation ${exit.name}`;
  return `Region #${op.regions.indexOf(exit.region ?? notUnderstood())}`;
}

function passingHint(exit: Operation, inputs: readonly Value[]): string {
  return `'${exit.name}' must pass ${typesOf(inputs).map(quoteType).join(', ') || 'nothing'}.`;
}

type Values = readonly (Use | Value)[];

function differentTypes(index: number, leftRole: string, left: Values, rightRole: string, right: Values): string {
  const types = `${quoteType(left[index].type)} != ${quoteType(right[index].type)}`;
  return `${index}-th ${leftRole} and ${index}-th ${rightRole} have different type: ${types}`;
}
