/** A kernel's ops, read once through the `Reader` and kept in the form in which they run, with what their values hold. */
import { widthOf } from '../../interfaces/evaluate';
import { type Meaning, meaningOf } from '../../interfaces/meaning';
import type { Access, Elements } from '../../interfaces/memory';
import { isApplication, type Term } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import type { Block, Region } from '../../ir/region';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { constantOf, termOf } from '../constants';
import { variesOf } from '../ranges';
import { ifUnderstood } from '../source';
import { operate, select, toNumber } from './arithmetic';
import { type Graph, newGraph } from './graph';
import type { PerThread } from './trace';
import { type Held, numbersOf, UNKNOWN } from './values';

/** An op, with the answers of its interfaces that every run would ask for again. */
export interface Step {
  readonly op: Operation;
  readonly meaning: Meaning;
  /** One for each result, where any is integer arithmetic. */
  readonly terms: readonly (Term | undefined)[] | undefined;
  readonly accesses: readonly { readonly access: Access; readonly elements: Elements | 'all' | undefined }[];
  /** Names the function of its operands that it computes; undefined where its results depend on more. */
  readonly key: string | undefined;
  readonly inputs: readonly Cell[];
  readonly outputs: readonly Cell[];
  /** It computes one value that is no address, from its operands alone, and does nothing else. Most ops do. */
  readonly isData: boolean;
}

/** What a value holds now. */
export interface Cell {
  readonly value: Value | undefined;
  held: Held | undefined;
}

export interface Body {
  readonly steps: readonly Step[];
  /** The terminator, which is not among the steps. */
  readonly last: Operation | undefined;
}

interface Outcome {
  a: PerThread;
  b: PerThread;
  result: PerThread;
}

const NONE: readonly never[] = [];
const isMemRef = ({ type }: Use | Value): boolean => type.kind === 'memref';

export class Program {
  /** The work so far: one for each number worked out, and more for each op. */
  steps = 0;

  /** For a value that no op which was run has given. */
  outside: (value: Value) => Held = () => UNKNOWN;
  private readonly cells = new Map<Use | Value, Cell>();
  private readonly bodies = new Map<Block, Body>();
  private readonly graphs = new Map<Region, Graph>();
  private readonly answers = new Map<Operation, unknown>();
  /** Most values are the same in the next round and the next block. */
  private readonly outcomes = new Map<Term, Outcome>();

  constructor(readonly reader: Reader) {}

  readonly read = ({ held, value }: Cell): Held => held ?? (value ? this.outside(value) : UNKNOWN);

  readonly of = (use: Use | undefined): Held => (use ? this.read(this.cellAt(use)) : UNKNOWN);

  cellOf(value: Value): Cell {
    let cell = this.cells.get(value);
    if (!cell) {
      cell = { value, held: undefined };
      this.cells.set(value, cell);
    }
    return cell;
  }

  /** Before another launch. */
  forgetValues(): void {
    if (this.bodies.size > 0) for (const cell of this.cells.values()) cell.held = undefined;
  }

  private cellAt(use: Use): Cell {
    let cell = (use.value && this.cells.get(use.value)) ?? this.cells.get(use);
    if (!cell) {
      cell = this.lookUp(use);
      this.cells.set(use, cell);
    }
    return cell;
  }

  private lookUp(use: Use): Cell {
    // A value that has a cell is watched already, or is part of the kernel.
    const known = use.value && this.cells.get(use.value);
    if (known) return known;
    const value = ifUnderstood(() => this.reader.value(use));
    return value ? this.cellOf(value) : { value, held: undefined };
  }

  readonly evaluate = (term: Term | undefined): PerThread => {
    if (term === undefined || typeof term === 'bigint') return toNumber(term);
    if (!isApplication(term)) return numbersOf(this.of(term));
    const { operands } = term;
    const a = this.evaluate(operands[0]);
    const b = operands.length > 1 ? this.evaluate(operands[1]) : 0;
    const isUniform = typeof a === 'number' && typeof b === 'number';
    const last = isUniform ? undefined : this.outcomes.get(term);
    if (last?.a === a && last.b === b) return last.result;
    const result = term.operator === 'select' ? select(a, b, this.evaluate(operands[2])) : operate(term, a, b);
    if (typeof result === 'number') return result;
    this.steps += result.length;
    if (term.operator !== 'select') this.outcomes.set(term, { a, b, result });
    return result;
  };

  /** Remembers the one question that is asked of an op as it runs. */
  ask<T>(op: Operation, question: () => T): T | undefined {
    if (!this.answers.has(op)) this.answers.set(op, ifUnderstood(question));
    return this.answers.get(op) as T | undefined;
  }

  /** Like a check, it may not understand. */
  bodyOf(block: Block): Body {
    let body = this.bodies.get(block);
    if (!body) {
      const ops = [...this.reader.opsOf(block)];
      const end = ops.at(-1);
      const last = end?.definition?.hasTrait('IsTerminator') || end?.successors.length ? ops.pop() : undefined;
      body = { steps: ops.map((op) => this.stepOf(op)), last };
      this.bodies.set(block, body);
    }
    return body;
  }

  stepOf(op: Operation): Step {
    const meaning = meaningOf(this.reader.read(op));
    const inputs = op.operands.map(this.lookUp, this);
    const outputs = op.results.map(this.cellOf, this);
    const terms = op.results.some(({ type }) => widthOf(type)) ? this.termsOf(op) : undefined;
    const accesses =
      meaning.accesses?.(op).map((access) => ({ access, elements: ifUnderstood(access.elements) })) ?? NONE;
    const isFunction = variesOf(op) || meaning.integer || meaning.element || accesses[0]?.access.effect === 'read';
    const literal = op.operands.length === 0 ? op.attribute('value')?.id : undefined;
    const key = isFunction ? (literal === undefined ? op.name : op.name + literal) : undefined;
    const isSimple =
      outputs.length === 1 && inputs.length < 3 && op.regions.length === 0 && !terms && !meaning.accesses;
    const isData = isSimple && key !== undefined && !op.operands.some(isMemRef) && !isMemRef(op.results[0]);
    return { op, meaning, terms, accesses, key, inputs, outputs, isData };
  }

  private termsOf(op: Operation): Step['terms'] {
    const constantAt = (use: Use): bigint | undefined => {
      const constant = constantOf(use, (each) => this.reader.definingOp(each));
      return constant?.kind === 'integer-attr' ? constant.value : undefined;
    };
    const terms = op.results.map((result) => ifUnderstood(() => termOf(op, result, constantAt)));
    return terms.some((term) => term !== undefined) ? terms : undefined;
  }

  graphOf(region: Region): Graph {
    const targetsOf = (block: Block): Block[] =>
      this.bodyOf(block).last?.successors.map((each) => this.reader.successorBlock(each)) ?? [];
    const graph = this.graphs.get(region) ?? newGraph(region.blocks, targetsOf, this);
    this.graphs.set(region, graph);
    return graph;
  }
}
