/**
 * The types and attributes of a dialect that only the user's table describes. Their syntax is checked, and from then
 * on they are opaque: C++ decides whether one is a shaped type, a pointer, a layout or a location.
 */
import { type Attribute, opaqueAttribute } from '../../ir/attributes';
import { opaqueType, type Type } from '../../ir/types';
import { TableSyntax } from '../../syntax/format/table-syntax';
import type { Parser } from '../../syntax/parser';

export class ForeignSyntax extends TableSyntax {
  override parseType(parser: Parser): Type | undefined {
    return this.asOpaqueType(super.parseType(parser));
  }

  override parseTypeBody(parser: Parser, name: string): Type | undefined {
    return this.asOpaqueType(super.parseTypeBody(parser, name));
  }

  override parseAttribute(parser: Parser, type: Type | undefined): Attribute | undefined {
    return asOpaqueAttribute(super.parseAttribute(parser, type), type);
  }

  override parseAttributeBody(parser: Parser, name: string, type: Type | undefined): Attribute | undefined {
    return asOpaqueAttribute(super.parseAttributeBody(parser, name, type), type);
  }

  private asOpaqueType(type: Type | undefined): Type | undefined {
    if (type?.kind !== 'dialect-type') return type;
    // A default may be computed in C++, so leaving a parameter out may spell the same type.
    const hasDefaults = this.table.type(type.name)?.parameters.some(({ optional }) => optional);
    return opaqueType(type.name, type.text, type.exact && !hasDefaults);
  }
}

function asOpaqueAttribute(attribute: Attribute | undefined, type: Type | undefined): Attribute | undefined {
  return attribute?.kind === 'dialect-attr' ? opaqueAttribute(attribute.name, attribute.text, type) : attribute;
}
