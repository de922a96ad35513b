/** How the rules changed since constructs take their variables from data clause ops, where the tables do not say. */

export interface Edition {
  /** Clauses may differ by device type. */
  readonly hasDeviceTypes: boolean;
  /** The private copy has the type of its recipe, whose regions yield it and take no bounds. */
  readonly typedRecipes: boolean;
  readonly checksFirstprivate: boolean;
  /** Grouped operands are an error without the attribute that has the groups' sizes. */
  readonly requiresSegments: boolean;
  /** `acc.serial` and `acc.kernels` count as compute operations, beside `acc.parallel` and `acc.loop`. */
  readonly knowsAllComputeOps: boolean;
  /** What the message about a conflict calls an `async` with no operand. */
  readonly bareAsync: string;
  /** A declared variable's own op must carry a matching `acc.declare`. */
  readonly marksDeclaredVariables: boolean;
  readonly checksVariableType: boolean;
  /** A loop needs a mode, bounds that pair up, and either induction variables or loops inside. */
  readonly strictLoops: boolean;
  /** Messages say which device type is at fault. */
  readonly namesDeviceType: boolean;
  /** An `implicit` copyin may name any clause. */
  readonly trustsImplicit: boolean;
  /** The data clauses that do not yet decompose into an op, by its mnemonic. */
  readonly laterClauses: Readonly<Record<string, readonly string[]>>;
}

const LLVM_17: Edition = {
  hasDeviceTypes: false,
  typedRecipes: true,
  checksFirstprivate: false,
  requiresSegments: false,
  knowsAllComputeOps: false,
  bareAsync: 'async',
  marksDeclaredVariables: true,
  checksVariableType: false,
  strictLoops: false,
  namesDeviceType: false,
  trustsImplicit: false,
  laterClauses: { copyin: ['reduction'], copyout: ['reduction'], delete: ['no_create'] },
};
const LLVM_19: Edition = {
  ...LLVM_17,
  hasDeviceTypes: true,
  typedRecipes: false,
  trustsImplicit: true,
  laterClauses: { delete: ['no_create'] },
};
const LLVM_20: Edition = { ...LLVM_19, checksFirstprivate: true, requiresSegments: true, knowsAllComputeOps: true };
const LLVM_21: Edition = {
  ...LLVM_20,
  bareAsync: 'asyncOnly',
  marksDeclaredVariables: false,
  checksVariableType: true,
  strictLoops: true,
  laterClauses: {},
};

export const EDITIONS: readonly { first: number; last?: number; edition: Edition }[] = [
  { first: 17, last: 17, edition: LLVM_17 },
  { first: 19, last: 19, edition: LLVM_19 },
  { first: 20, last: 20, edition: LLVM_20 },
  { first: 21, last: 21, edition: LLVM_21 },
  { first: 22, edition: { ...LLVM_21, namesDeviceType: true } },
];
