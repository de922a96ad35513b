/** What checks beyond MLIR's own see. They run on an op that has passed its verifiers, and read the tree as those do. */
import type { OpDefinition } from '../ir/definition';
import type { Problem } from '../ir/problem';
import type { Verifier } from './verifier';

export type Reader = Omit<Verifier, 'fail' | 'failPlain' | 'advise'>;

export interface Inspector extends Reader {
  report(problem: Problem): void;
}

export type Inspect = (inspector: Inspector) => void;

/** The checks for one kind of op. */
export type Inspections = (definition: OpDefinition) => readonly Inspect[];
