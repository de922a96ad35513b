/** Works through a chunk's queued items: first names and structure, then verifiers. */
import type { Chunk } from '../ir/chunk';
import { AliasDefinition, EMPTY, type Item } from '../ir/item';
import { Operation } from '../ir/operation';
import { Block, type Region } from '../ir/region';
import { Value } from '../ir/value';
import { checkDialectName } from './dialect-names';
import type { Inspections } from './inspector';
import type { KernelQueue } from './kernel-queue';
import { Names } from './name-resolution';
import { OpVerifier } from './op-verifier';
import type { Rules } from './rules';
import { checkDefinition, checkUses } from './ssa-checks';
import {
  checkAliasDefinition,
  checkLabel,
  checkLocationAliases,
  checkPlaceInBlock,
  checkRegion,
  checkSuccessors,
  checkSymbolName,
} from './structure-checks';
import { Worklist } from './worklist';

export class Checker {
  readonly worklist = new Worklist();
  readonly names = new Names(this.worklist);
  /** How many items have been verified since the start. */
  verifiedCount = 0;
  private readonly verifier: OpVerifier;

  constructor(
    private readonly chunk: Chunk,
    private readonly rules: Rules,
    inspections: Inspections,
    private readonly kernels: KernelQueue,
  ) {
    this.verifier = new OpVerifier(rules, inspections);
  }

  /** Takes up to `most` steps. True when nothing is left. */
  work(most: number): boolean {
    const { unresolved, unverified } = this.worklist;
    for (let step = 0; step < most; step++) {
      const item = unresolved.take() ?? unverified.take();
      if (!item) return true;
      if (item.state === 'unresolved') this.resolve(item);
      else if (item.state === 'unverified' && unresolved.length === 0) this.verify(item);
    }
    return false;
  }

  private resolve(item: Item): void {
    const region = item.region as Region;
    this.verifier.forgetSurveys();
    if (item.problems.length > 0) this.chunk.flagged.delete(item);
    item.problems = EMPTY;
    if (item.mentions.length > 0) checkLocationAliases(item);
    if (item instanceof Operation) this.resolveOperation(item, region);
    else if (item instanceof AliasDefinition) checkAliasDefinition(item);
    else if (item instanceof Block) {
      for (const argument of item.arguments) if (!item.syntaxError) checkDefinition(argument, this.names);
      checkLabel(item, region);
    }
    item.state = 'unverified';
    this.worklist.unverified.push(item);
  }

  private resolveOperation(op: Operation, region: Region): void {
    checkUses(op, this.names);
    // In an op with a syntax error, the leading names may not be results at all, so they are not checked.
    if (op.form !== 'broken') for (const result of op.results) checkDefinition(result, this.names);
    for (const inner of op.regions) {
      for (const argument of inner.headerArguments) checkDefinition(argument, this.names);
      checkRegion(op, inner);
    }
    if (!op.definition && !op.syntaxError) checkDialectName(op, this.rules);
    if (!op.isParsed) return;
    checkSuccessors(op, region);
    checkPlaceInBlock(op, region);
    if (op.attributes.length > 0) checkSymbolName(op, region);
  }

  private verify(item: Item): void {
    item.state = 'verified';
    this.verifiedCount++;
    if (item instanceof Operation && item.isParsed && !isInDoubt(item)) this.verifier.verify(item);
    if (item.syntaxError || item.problems.length > 0) this.chunk.flagged.add(item);
    this.kernels.verified(item, item instanceof Operation && item.regions.length > 0 ? item : undefined);
  }
}

/** With a mistyped use, or an unclosed region that hides the op's last part, a verifier would repeat the mistake. */
function isInDoubt(op: Operation): boolean {
  if (op.regions.length > 0 && op.regions.some(({ isClosed }) => !isClosed)) return true;
  return (
    op.problems.length > 0 && op.problems.some(({ code, at }) => code === 'use-type-mismatch' && !(at instanceof Value))
  );
}
