/** Which of a chunk's errors `mlir-opt` gives before it stops. It parses, then finds what is undefined, then verifies. */

import type { PlacedProblem } from '../analysis/collect';
import type { Chunk } from '../ir/chunk';
import type { DiagnosticCode } from '../ir/diagnostic-codes';
import { AliasMention } from '../ir/item';
import { Operation } from '../ir/operation';
import { Value } from '../ir/value';
import type { RegisteredOp } from '../semantics/rules';

/** When the verifier meets a problem: on the way into an op, on the way out, or in the dominance check that follows. */
type Moment = 'entry' | 'exit' | 'after' | 'dominance';

const PARSER_CODES: ReadonlySet<DiagnosticCode> = new Set([
  'syntax-error',
  'unclosed-region',
  'redefined-alias',
  'redefined-value',
  'redefined-block',
  'undefined-block',
  'undefined-value',
  'use-type-mismatch',
  'result-count-mismatch',
]);

export function reachedErrors(chunk: Chunk, problems: readonly PlacedProblem[]): PlacedProblem[] {
  const errors = problems.filter(({ problem }) => problem.severity === 'error');
  if (errors.length <= 1) return errors;
  const undeclared = errors.filter(isUndeclared);
  const [first] = errors.filter(stopsParser).sort((a, b) => parsedAt(a) - parsedAt(b));
  if (first?.problem.code === 'undefined-block')
    return errors.filter(
      ({ item, problem }) => problem.code === 'undefined-block' && item.region === first.item.region,
    );
  if (first) return [first];
  if (undeclared.length > 0) return undeclared;
  const location = errors.find(({ problem }) => problem.at instanceof AliasMention);
  return location ? [location] : new Verification(errors).isolated(chunk.module);
}

const isUndeclared = ({ problem }: PlacedProblem): boolean => problem.stage === 'end-of-parse';

function stopsParser(placed: PlacedProblem): boolean {
  const { item, problem } = placed;
  return problem === item.syntaxError || (PARSER_CODES.has(problem.code) && !isUndeclared(placed));
}

/** How far the parser has read when it sees the problem. */
function parsedAt({ item, problem: { code, at } }: PlacedProblem): number {
  if (code === 'undefined-block') return item.region?.end ?? item.end;
  if (at instanceof Value && !at.argumentOf) return at.owner.end;
  const isResolvedLast = code === 'use-type-mismatch' && item instanceof Operation && item.form === 'generic';
  return isResolvedLast ? item.end - 1 : at.focusStart;
}

/** The verifier stops at its first error, but goes through all the isolated ops of one parent. */
class Verification {
  private readonly waiting = new Map<Operation, Partial<Record<Moment, PlacedProblem>>>();

  constructor(errors: readonly PlacedProblem[]) {
    for (const error of errors) {
      const [op, moment] = scheduleOf(error);
      this.waiting.set(op, { [moment]: error, ...this.waiting.get(op) });
    }
  }

  isolated(op: Operation): PlacedProblem[] {
    const errors = this.nested(op);
    return errors.length > 0 ? errors : this.at(op, 'dominance');
  }

  private nested(op: Operation): PlacedProblem[] {
    const entry = this.at(op, 'entry');
    if (entry.length > 0) return entry;
    const isolated: Operation[] = [];
    for (const region of op.regions) {
      for (let child = region.first; child; child = child.next) {
        if (!(child instanceof Operation)) continue;
        const isPutOff = child.regions.length > 0 && isIsolated(child);
        if (isPutOff) isolated.push(child);
        const [errors, after] = [isPutOff ? [] : this.nested(child), this.at(child, 'after')];
        if (errors.length + after.length > 0) return errors.length > 0 ? errors : after;
      }
    }
    const errors = isolated.flatMap((child) => this.isolated(child));
    return errors.length > 0 ? errors : this.at(op, 'exit');
  }

  private at(op: Operation, moment: Moment): PlacedProblem[] {
    const error = this.waiting.get(op)?.[moment];
    return error ? [error] : [];
  }
}

function scheduleOf({ item, problem: { code, stage } }: PlacedProblem): [Operation, Moment] {
  const op = item instanceof Operation ? item : (item.region?.owner as Operation);
  if (code === 'use-not-dominated') return [enclosing(op, isIsolated), 'dominance'];
  if (code === 'use-across-isolation') return [enclosing(op, isIsolated), 'exit'];
  if (stage === 'after' || stage === 'exit') return [op, stage];
  if (stage === 'parent-entry') return [op.parent ?? op, 'entry'];
  const definition = op.definition as RegisteredOp | undefined;
  const isAboutTarget = code === 'undefined-symbol' || code === 'signature-mismatch';
  // The verifier of `gpu.container_module` checks launches against their kernels.
  if (isAboutTarget && op.name === 'gpu.launch_func') return [enclosing(op, isSymbolTable), 'entry'];
  if (code === 'redefined-symbol' || (isAboutTarget && definition?.hasTrait('SymbolUserOpInterface')))
    return [enclosing(op, isSymbolTable), 'exit'];
  const isAboutRegions = code === 'invalid-op' && definition?.spec.hasRegionVerifier && !definition.spec.hasVerifier;
  return [op, isAboutRegions ? 'exit' : 'entry'];
}

const isIsolated = (op: Operation): boolean => op.definition?.isIsolatedFromAbove === true;
const isSymbolTable = (op: Operation): boolean => op.definition?.isSymbolTable === true;

/** The chunk's module where no other ancestor matches. */
function enclosing(op: Operation, matches: (ancestor: Operation) => boolean): Operation {
  const { parent } = op;
  if (!parent) return op;
  return matches(parent) ? parent : enclosing(parent, matches);
}
