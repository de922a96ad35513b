/** The server's notification of how it reads a document: sent after the first analysis, and then when it changes. */
export const STATUS_NOTIFICATION = 'mlirGpu/status';

export interface Status {
  readonly uri: string;
  readonly release: number;
  readonly isPinned: boolean;
  /** Plain text to follow "LLVM 15, ". */
  readonly reason: string;
  /** The chip for code that has no target attribute, where a comment or setting names one. */
  readonly target?: { readonly chip: string; readonly reason: string };
  /** What the target attributes of the GPU modules name, where any has one. They win over `target`. */
  readonly moduleTargets?: {
    /** Each is a chip, or the attribute's own name where it gives no known chip. */
    readonly names: readonly string[];
    /** False if some GPU module has no target attribute. */
    readonly coversAll: boolean;
  };
}
