import type { Attribute } from '../../ir/attributes';
import type { Type } from '../../ir/types';
import type { AttributePredicate, TypePredicate } from '../../ods/schema';

/** What compiling a format needs from the layers above. */
export interface FormatContext {
  /** Reads a type that a table gives as text. */
  typeFromText(text: string): Type;
  /** A test for types that certainly break the predicate. */
  rejectsType(predicate: TypePredicate): (type: Type) => boolean;
  rejectsAttribute(predicate: AttributePredicate): (attribute: Attribute) => boolean;
}
