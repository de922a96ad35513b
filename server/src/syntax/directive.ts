/** The hand-written halves of declarative formats. */
import type { Attribute } from '../ir/attributes';
import type { Successor } from '../ir/operation';
import type { Region } from '../ir/region';
import type { Parameter, Type } from '../ir/types';
import type { Use } from '../ir/value';
import type { OpParser } from './op-parser';
import type { Parser } from './parser';

/**
 * One argument of a `custom<Name>(...)` directive. The directive fills the field that suits the argument, and reads it
 * for a `ref(...)`. An absent optional part is left empty.
 */
export class Slot {
  /** For `$operands`. Those of a variadic of variadics also set `groupSizes`. */
  operands: Use[] = [];
  groupSizes: number[] | undefined = undefined;
  /** For `type(...)`. */
  types: Type[] = [];
  /** For `$attribute` and `$property`; for `attr-dict`, use the parser's own methods. */
  attribute: Attribute | undefined = undefined;
  /** For `$region`, from `readRegion`. */
  regions: Region[] = [];
  successors: Successor[] = [];
  /** For a type's or attribute's `$parameter`, and for a quoted literal argument. */
  parameter: Parameter = undefined;
}

/** Gives `false` where it anchors an optional group and finds nothing to read. */
// biome-ignore lint/suspicious/noConfusingVoidType: most directives return nothing
export type Directive<P extends Parser = OpParser> = (parser: P, ...slots: Slot[]) => boolean | void;
