/**
 * The types and attributes of an outer or imported dialect. Their syntax is checked, and from then
 * on they are opaque: C++ decides whether one is a shaped type, a pointer, a layout or a location. One
 * that its dialect registers by hand keeps its parameters.
 */
import { type Attribute, opaqueAttribute } from '../../ir/attributes';
import { opaqueType, type Type } from '../../ir/types';
import type { DialectSpec } from '../../ods/schema';
import type { FormatContext } from '../../syntax/format/steps';
import { type SyntaxHooks, TableSyntax } from '../../syntax/format/table-syntax';
import type { Parser } from '../../syntax/parser';

export class ForeignSyntax extends TableSyntax {
  constructor(
    table: DialectSpec,
    private readonly registered: SyntaxHooks,
    context: FormatContext,
  ) {
    super(table, registered, context);
  }

  override parseType(parser: Parser): Type | undefined {
    return this.asOpaqueType(super.parseType(parser));
  }

  override parseTypeBody(parser: Parser, name: string): Type | undefined {
    return this.asOpaqueType(super.parseTypeBody(parser, name));
  }

  override parseAttribute(parser: Parser, type: Type | undefined): Attribute | undefined {
    return this.asOpaqueAttribute(super.parseAttribute(parser, type), type);
  }

  override parseAttributeBody(parser: Parser, name: string, type: Type | undefined): Attribute | undefined {
    return this.asOpaqueAttribute(super.parseAttributeBody(parser, name, type), type);
  }

  private asOpaqueType(type: Type | undefined): Type | undefined {
    if (type?.kind !== 'dialect-type' || this.registered.types.has(type.name)) return type;
    // A default may be computed in C++, so leaving a parameter out may spell the same type.
    const hasDefaults = this.table.type(type.name)?.parameters.some(({ optional }) => optional);
    return opaqueType(type.name, type.text, type.exact && !hasDefaults);
  }

  private asOpaqueAttribute(attribute: Attribute | undefined, type: Type | undefined): Attribute | undefined {
    if (attribute?.kind !== 'dialect-attr' || this.registered.attributes.has(attribute.name)) return attribute;
    return opaqueAttribute(attribute.name, attribute.text, type);
  }
}
