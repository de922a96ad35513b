/** Gives values other types, and follows the change through every op that spells them. */
import type { Analysis } from '../../document/analysis';
import { meaningOf } from '../../interfaces/meaning';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import { differ, listsDiffer } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Value } from '../../ir/value';
import { walk } from '../../ir/walk';
import { blockNamed } from '../../semantics/scope';
import { resolveSymbol } from '../../semantics/symbols';
import { typesWrittenIn } from '../reread';
import type { Edit } from './fix';
import { replace } from './item-text';
import { ownErrorsOf, readEdited } from './trial';

/** Each costs the analysis of an excerpt. Uses past this many keep their types, and have fixes of their own. */
const MOST_TRIALS = 1000;

/** The result types that an op's operands and attributes, or its callee, imply. */
export function impliedTypes(op: Operation): readonly Type[] | undefined {
  return ifUnderstood(() => {
    const callee = meaningOf(op).call?.isLaunch ? undefined : calleeOf(op);
    const types = callee ? meaningOf(callee).function?.resultTypes(callee) : meaningOf(op).inferredTypes?.(op);
    return types?.length === op.results.length ? types : undefined;
  });
}

/** An interface gives up on an op that breaks its table's constraints. */
function ifUnderstood<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (thrown) {
    if (thrown === NOT_UNDERSTOOD) return undefined;
    throw thrown;
  }
}

function calleeOf(op: Operation): Operation | undefined {
  const path = meaningOf(op).call?.callee(op);
  return path && resolveSymbol(op, path);
}

/** The types that an op writes or implies, in a fixed order. */
type Slots = (op: Operation) => readonly Type[];

const operandsAndResults: Slots = (op) => [...op.operands, ...op.results].map(({ type }) => type);
const functionResults: Slots = (op) => meaningOf(op).function?.resultTypes(op) ?? [];
const valuesOf = (op: Operation): Value[] => [...op.results, ...op.regions.flatMap((region) => region.arguments)];

export class Retyping {
  private readonly editsByItem = new Map<Item, Edit[]>();
  private readonly types = new Map<Value, Type>();
  private readonly waiting = new Set<Operation>();
  private trials = 0;

  constructor(private readonly analysis: Analysis) {}

  get edits(): Edit[] {
    return [...this.editsByItem.values()].flat();
  }

  /** Writes the op's operands with their values' types, and its results as given. Gives the op as it then reads. */
  write(op: Operation, results: readonly (Type | undefined)[] = []): Operation | undefined {
    return this.fill(op, operandsAndResults, [...this.operandTypesOf(op), ...results]);
  }

  /** The same, with the results that follow from the operands where those written no longer fit. */
  update(op: Operation): Operation | undefined {
    const edited = this.write(op);
    const implied = edited && ownErrorsOf(edited).length > 0 && impliedTypes(edited);
    return implied ? this.write(op, implied) : edited;
  }

  /** Updates the users of the values that `edited` types otherwise than `op`, and their users in turn. */
  spread(op: Operation, edited: Operation): this {
    this.record(op, edited);
    // A set's iterator also visits what is added on the way, so an op is done again when another operand changes.
    for (const user of this.waiting) {
      this.waiting.delete(user);
      if (this.trials > MOST_TRIALS) break;
      const updated = user === op ? undefined : this.update(user);
      if (!updated) continue;
      this.record(user, updated);
      if (user.successors.length > 0) this.branchFrom(user);
      if (meaningOf(user).isReturnLike && this.editsByItem.get(user)?.length) this.returnFrom(user, updated);
    }
    return this;
  }

  private operandTypesOf({ operands }: Operation): Type[] {
    return operands.map(({ value, type }) => (value && this.typeOf(value)) ?? type);
  }

  private typeOf(value: Value): Type | undefined {
    const type = this.types.get(value) ?? value.type;
    return type.kind === 'unknown' ? undefined : type;
  }

  private record(op: Operation, edited: Operation): void {
    const after = valuesOf(edited);
    for (const [index, value] of valuesOf(op).entries()) {
      const type = after[index]?.type;
      if (type && type !== this.typeOf(value)) this.retype(value, type);
    }
  }

  private retype(value: Value, type: Type): void {
    this.types.set(value, type);
    const stale = [...value.uses()].filter((use) => use.owner.isParsed && differ(use.type, type));
    for (const { owner } of stale.sort((a, b) => a.owner.start - b.owner.start)) this.waiting.add(owner);
  }

  /** A block's argument follows the first branch that passes it a retyped value. */
  private branchFrom(branch: Operation): void {
    for (const { successor, operands } of ifUnderstood(() => meaningOf(branch).branch?.(branch)) ?? []) {
      const block = branch.region && blockNamed(branch.region, branch.successors[successor].name);
      if (!block) continue;
      for (const [index, argument] of block.arguments.entries()) {
        const passed = operands[index]?.value;
        const type = passed?.type === argument.type && !this.types.has(argument) && this.types.get(passed);
        const place =
          type && [...typesWrittenIn(this.analysis, block)].find(({ range }) => range.start > argument.focusStart);
        if (!place) continue;
        this.editsByItem.set(block, [...(this.editsByItem.get(block) ?? []), replace(place.range, printType(type))]);
        this.retype(argument, type);
      }
    }
  }

  /** The results of the op around a terminator follow it, where all its regions agree. So do a function's calls. */
  private returnFrom(terminator: Operation, updated: Operation): void {
    const { parent } = terminator;
    if (!parent || parent.regions.some(({ blocks }) => blocks.length > 1)) return;
    const types = updated.operands.map(({ type }) => type);
    const agrees = (end: Item | undefined): boolean =>
      end instanceof Operation && !listsDiffer(this.operandTypesOf(end), types);
    if (!parent.regions.every(({ last }) => agrees(last))) return;
    if (!meaningOf(parent).function) {
      const isPassedOn = parent.results.every(({ type }, index) => type === terminator.operands[index]?.type);
      const edited = isPassedOn && this.write(parent, types);
      if (edited) this.record(parent, edited);
      return;
    }
    if (functionResults(parent).length !== types.length || !this.fill(parent, functionResults, types)) return;
    walk(this.analysis.chunkAt(parent.start).body, (call) => {
      if (!(call instanceof Operation) || calleeOf(call) !== parent || this.trials > MOST_TRIALS) return;
      const edited = this.write(call, types);
      if (edited) this.record(call, edited);
    });
  }

  /**
   * Which written type stands for which slot is found by changing one at a time. A change stays if it sets a slot right
   * and none wrong. It replaces the op's earlier edits.
   */
  private fill(op: Operation, slotsOf: Slots, wanted: readonly (Type | undefined)[]): Operation | undefined {
    const kept: Edit[] = [];
    this.editsByItem.set(op, kept);
    const written = slotsOf(op);
    let [current, edited]: [readonly Type[], Operation | undefined] = [written, undefined];
    for (const { type, range } of [...typesWrittenIn(this.analysis, op)].reverse()) {
      if (kept.some(({ start }) => start < range.end)) continue;
      const targets = wanted.filter((each, slot) => written[slot] === type && current[slot] !== each);
      for (const target of new Set(targets)) {
        if (!target || this.trials > MOST_TRIALS) continue;
        const edit = replace(range, printType(target));
        const tried = this.read(op, [edit]);
        const slots = tried ? slotsOf(tried) : current;
        const changed = [...wanted.keys()].filter((slot) => wanted[slot] && slots[slot] !== current[slot]);
        if (changed.length === 0 || changed.some((slot) => slots[slot] !== wanted[slot])) continue;
        kept.push(edit);
        [current, edited] = [slots, tried];
        break;
      }
    }
    return edited ?? this.read(op, []);
  }

  private read(op: Operation, more: readonly Edit[]): Operation | undefined {
    this.trials++;
    const edited = readEdited(this.analysis, op, [...this.edits, ...more]);
    return edited instanceof Operation && edited.isParsed ? edited : undefined;
  }
}
