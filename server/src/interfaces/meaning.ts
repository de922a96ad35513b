/**
 * What an op does, in the terms of MLIR's own interfaces. A dialect registers these beside the op's verifier, and the
 * layers above ask for them and never for an op's name. An op with none may do anything to its operands.
 */
import type { OpDefinition } from '../ir/definition';
import type { Operation } from '../ir/operation';
import type { CallInterfaces } from './calls';
import type { ControlInterfaces } from './control';
import type { TypeInterfaces } from './inferred-type';
import type { MemoryInterfaces } from './memory';

export type Meaning = CallInterfaces & ControlInterfaces & MemoryInterfaces & TypeInterfaces;

export interface MeaningfulOp extends OpDefinition {
  readonly meaning: Meaning;
}

const NO_MEANING: Meaning = {};

/** What every op of this kind implements. */
export const interfacesOf = (definition: OpDefinition | undefined): Meaning =>
  (definition as MeaningfulOp | undefined)?.meaning ?? NO_MEANING;

/** Nothing for an op that was not really parsed, since its operands and attributes are not known. */
export const meaningOf = (op: Operation): Meaning => (op.isParsed ? interfacesOf(op.definition) : NO_MEANING);
