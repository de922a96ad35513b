import type { ClassIndex } from './classes';

/** Where a fragment of ODS is being translated. */
export interface Scope {
  readonly classes: ClassIndex;
  /** The C++ namespace in which the fragment's names are looked up, in normal form. */
  readonly namespace: string;
  readonly keepDocumentation: boolean;
  reportUnknown(code: string): void;
}
