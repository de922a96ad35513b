/** A kernel's ops, read once through the `Reader` and kept in the form in which they run, with what their values hold. */
import { type Meaning, meaningOf } from '../../interfaces/meaning';
import type { Access, Elements } from '../../interfaces/memory';
import { isApplication, type Term } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import type { Block, Region } from '../../ir/region';
import type { Use, Value } from '../../ir/value';
import { immediateDominators } from '../../semantics/dominance';
import type { Reader } from '../../semantics/inspector';
import { constantOf, termOf } from '../constants';
import { variesOf } from '../ranges';
import { ifUnderstood } from '../source';
import { operate, select, toNumber } from './arithmetic';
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
}

export interface Body {
  readonly steps: readonly Step[];
  /** The terminator, which is not among the steps. */
  readonly last: Operation | undefined;
}

/** A region's blocks by number, from 1. Number 0 is its exit. */
export interface Graph {
  readonly blocks: readonly Block[];
  readonly successors: readonly (readonly number[])[];
  /** Where the ways out of each block meet again. */
  readonly joins: Int32Array;
  /** How many blocks dominate each. */
  readonly depths: readonly number[];
}

interface Outcome {
  a: PerThread;
  b: PerThread;
  result: PerThread;
}

export class Program {
  /** The work so far: one for each number worked out, and more for each op. */
  steps = 0;
  readonly held = new Map<Value, Held>();
  /** For a value that no op which was run has given. */
  outside: (value: Value) => Held = () => UNKNOWN;
  private readonly values = new Map<Use, Value | undefined>();
  private readonly bodies = new Map<Block, Body>();
  private readonly graphs = new Map<Region, Graph>();
  private readonly answers = new Map<Operation, unknown>();
  /** Most values are the same in the next round and the next block. */
  private readonly outcomes = new Map<Term, Outcome>();

  constructor(readonly reader: Reader) {}

  readonly of = (use: Use | undefined): Held => {
    if (!use) return UNKNOWN;
    let value = this.values.get(use);
    if (!value) {
      value = ifUnderstood(() => this.reader.value(use));
      this.values.set(use, value);
    }
    return value ? (this.held.get(value) ?? this.outside(value)) : UNKNOWN;
  };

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
    const constantAt = (use: Use): bigint | undefined => {
      const constant = constantOf(use, (each) => this.reader.definingOp(each));
      return constant?.kind === 'integer-attr' ? constant.value : undefined;
    };
    const terms = op.results.map((result) => ifUnderstood(() => termOf(op, result, constantAt)));
    const accesses = (meaning.accesses?.(op) ?? []).map((access) => ({
      access,
      elements: ifUnderstood(access.elements),
    }));
    const isFunction = variesOf(op) || meaning.integer || meaning.element || accesses[0]?.access.effect === 'read';
    const literal = op.operands.length === 0 ? (op.attribute('value')?.id ?? '') : '';
    const key = isFunction ? `${op.name}${literal}` : undefined;
    return { op, meaning, terms: terms.some((term) => term !== undefined) ? terms : undefined, accesses, key };
  }

  graphOf(region: Region): Graph {
    const known = this.graphs.get(region);
    if (known) return known;
    const blocks = [region.blocks[0], ...region.blocks];
    const numbers = new Map(blocks.map((block, number) => [block, number]));
    const successors = blocks.map((block, number) => {
      if (number === 0) return [1];
      const targets = this.bodyOf(block).last?.successors ?? [];
      return targets.length > 0 ? targets.map((each) => numbers.get(this.reader.successorBlock(each)) ?? 0) : [0];
    });
    const predecessors = blocks.map((): number[] => []);
    for (let from = 1; from < blocks.length; from++) for (const to of successors[from]) predecessors[to].push(from);
    const dominators = immediateDominators(successors);
    const depths = blocks.map((_, number) => {
      let depth = 0;
      for (let block = number; block > 0; block = dominators[block]) depth++;
      return depth;
    });
    const graph = { blocks, successors, joins: immediateDominators(predecessors), depths };
    this.graphs.set(region, graph);
    return graph;
  }
}
