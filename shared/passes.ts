/** The request for a document's pass dumps. It takes `{ textDocument }` and gives `Pass<Range>[]` in text order. */
export const PASSES_REQUEST = 'mlirGpu/passes';

export interface NamedOp {
  readonly name: string;
  /** Without its `@`. */
  readonly symbol?: string;
}

export interface Pass<Range> {
  /** As in `Canonicalizer`. */
  readonly name: string;
  /** As in `canonicalize`. Old releases do not print it. */
  readonly argument?: string;
  readonly when: 'before' | 'after';
  readonly hasFailed: boolean;
  /** The op in the dump, where it has one. */
  readonly printed?: NamedOp;
  /** The op that the pass ran on. It differs from `printed` under `--mlir-print-ir-module-scope`. */
  readonly target?: NamedOp;
  /** The header and the IR. */
  readonly range: Range;
  readonly headerRange: Range;
  /** The IR alone, with its aliases. */
  readonly bodyRange: Range;
}
