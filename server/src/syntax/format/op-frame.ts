/** Where an op's format keeps what it has read, until the op's parts are put in the order of its definition. */
import type { NamedAttribute } from '../../ir/attributes';
import { EMPTY } from '../../ir/item';
import type { Successor } from '../../ir/operation';
import type { Region } from '../../ir/region';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Arity, OpAttributeSpec, OpSpec, ValueSpec } from '../../ods/schema';
import type { OpParser } from '../op-parser';
import { argumentOf, type FormatElement, misplaced, unqualified } from './grammar';
import type { Guard, Step } from './steps';

export type OpStep = Step<OpParser, Frame>;
export type OpGuard = Guard<OpParser, Frame>;

/** One for each op being read, since ops nest. Lists are indexed by `Part.index`, and a gap is an empty group. */
export class Frame {
  readonly operands: (readonly Use[] | undefined)[];
  readonly types: (readonly Type[] | undefined)[];
  /** Few ops have these, so they are made on demand. */
  regions: (readonly Region[] | undefined)[] | undefined = undefined;
  successors: (readonly Successor[] | undefined)[] | undefined = undefined;
  groupSizes: (readonly number[] | undefined)[] | undefined = undefined;
  dictionary: readonly NamedAttribute[] = EMPTY;

  constructor(layout: Layout) {
    this.operands = new Array(layout.allOperands + 1);
    this.types = new Array(layout.allResults + 1);
  }

  setRegions(index: number, regions: readonly Region[]): void {
    this.regions ??= [];
    this.regions[index] = regions;
  }

  setSuccessors(index: number, successors: readonly Successor[]): void {
    this.successors ??= [];
    this.successors[index] = successors;
  }

  setGroupSizes(index: number, sizes: readonly number[]): void {
    this.groupSizes ??= [];
    this.groupSizes[index] = sizes;
  }
}

/** Something of the op's that a format names. `type` is the types of an operand or result group. */
export type Part = GroupPart | { readonly kind: 'attribute'; readonly spec: OpAttributeSpec };

export interface GroupPart {
  readonly kind: 'operand' | 'type' | 'region' | 'successor';
  readonly index: number;
  readonly arity: Arity;
  /** Undefined for `operands` and `results`, and for regions and successors. */
  readonly spec?: ValueSpec;
}

/** Numbers an op's groups: its operands, `operands` as a whole, its results, then `results` as a whole. */
export class Layout {
  readonly allOperands: number;
  readonly firstResult: number;
  readonly allResults: number;
  /** The groups whose types the format spells. */
  readonly writtenTypes = new Set<number>();
  readonly writtenAttributes = new Set<string>();
  readsAllOperands = false;

  constructor(readonly spec: OpSpec) {
    this.allOperands = spec.operands.length;
    this.firstResult = this.allOperands + 1;
    this.allResults = this.firstResult + spec.results.length;
  }

  /** The part that a format's element reads, which is noted as written. */
  bind(element: FormatElement): Part {
    const bare = argumentOf(element, 'enum') ?? unqualified(element);
    const typed = argumentOf(bare, 'type');
    if (typed) return this.bindTypes(typed);
    const part = this.find(bare);
    if (part.kind === 'attribute') this.writtenAttributes.add(part.spec.name);
    else if (part.kind === 'operand' && part.index === this.allOperands) this.readsAllOperands = true;
    return part;
  }

  bindTypes(element: FormatElement): GroupPart {
    const part = this.find(argumentOf(element, 'ref') ?? element);
    if (part.kind !== 'operand' && part.kind !== 'type') return misplaced(element);
    this.writtenTypes.add(part.index);
    return { ...part, kind: 'type' };
  }

  /** The index of an operand or result group. */
  indexOf(name: string): number | undefined {
    const operand = this.spec.operands.findIndex((group) => group.name === name);
    const result = this.spec.results.findIndex((group) => group.name === name);
    return operand >= 0 ? operand : result >= 0 ? this.firstResult + result : undefined;
  }

  group(index: number): ValueSpec {
    return index < this.allOperands ? this.spec.operands[index] : this.spec.results[index - this.firstResult];
  }

  private find(element: FormatElement): Part {
    if (element.kind === 'directive') return this.whole(element.name) ?? misplaced(element);
    if (element.kind !== 'variable') return misplaced(element);
    const { name } = element;
    const attribute = this.spec.attributes.find((each) => each.name === name);
    if (attribute) return { kind: 'attribute', spec: attribute };
    const index = this.indexOf(name);
    if (index !== undefined) {
      const spec = this.group(index);
      return { kind: index < this.allOperands ? 'operand' : 'type', index, arity: spec.arity, spec };
    }
    for (const kind of ['region', 'successor'] as const) {
      const groups = this.spec[`${kind}s`];
      const at = groups.findIndex((group) => group.name === name);
      if (at >= 0) return { kind, index: at, arity: groups[at].variadic ? 'variadic' : 'one' };
    }
    return misplaced(element);
  }

  private whole(directive: string): Part | undefined {
    const arity = 'variadic';
    switch (directive) {
      case 'operands':
        return { kind: 'operand', index: this.allOperands, arity };
      case 'results':
        return { kind: 'type', index: this.allResults, arity };
      case 'regions':
        return { kind: 'region', index: this.spec.regions.length, arity };
      case 'successors':
        return { kind: 'successor', index: this.spec.successors.length, arity };
      default:
        return undefined;
    }
  }
}
