/** Prints a dialect's type or attribute by its format, with MLIR's spacing, since diagnostics quote it. */
import { type Attribute, stringAttribute } from '../../ir/attributes';
import { printAttribute, printType } from '../../ir/print';
import type { Parameter, Type } from '../../ir/types';
import type { DefinitionSpec, ParameterKind } from '../../ods/schema';
import { parametersIn } from './definition-format';
import { type FormatElement, isKeywordLiteral } from './grammar';
import { isDefault } from './parameters';

/** What follows the mnemonic. Undefined where a custom directive would print part of it. */
export function printBody(
  spec: DefinitionSpec,
  elements: readonly FormatElement[],
  values: readonly Parameter[],
): string | undefined {
  const printer = new BodyPrinter(spec, values);
  printer.sequence(elements);
  return printer.isComplete ? printer.text : undefined;
}

/** `#gpu.address_space<global>`, or `#gpu<dim x>` for a body that would not be read back after a dot. */
export function qualify(sigil: '!' | '#', name: string, body: string): string {
  if (body === '' || (body.startsWith('<') && body.endsWith('>'))) return `${sigil}${name}${body}`;
  return `${sigil}${name.replace('.', '<')}${body}>`;
}

class BodyPrinter {
  text = '';
  isComplete = true;
  private wantsSpace = true;
  private afterPunctuation = false;

  constructor(
    private readonly spec: DefinitionSpec,
    private readonly values: readonly Parameter[],
  ) {}

  sequence(elements: readonly FormatElement[]): void {
    for (const element of elements) this.element(element);
  }

  private element(element: FormatElement): void {
    if (element.kind === 'literal') this.literal(element.text);
    else if (element.kind === 'whitespace') {
      this.text += element.text && ' ';
      this.afterPunctuation ||= element.text === '';
      this.wantsSpace = false;
    } else if (element.kind === 'optional') {
      const { anchor = element, present, absent } = element;
      this.sequence(this.written(anchor).length > 0 !== absent.includes(anchor) ? present : absent);
    } else if (element.kind === 'custom') this.isComplete = false;
    else this.parameters(element);
  }

  private literal(text: string): void {
    const hugs = text.length === 1 && (this.afterPunctuation ? '>)}],' : '<>(){}[],').includes(text);
    this.text += this.wantsSpace && !hugs ? ` ${text}` : text;
    this.wantsSpace = text.length !== 1 || !'<({['.includes(text);
    this.afterPunctuation = !isKeywordLiteral(text);
  }

  private parameters(element: FormatElement): void {
    const directive = element.kind === 'directive' ? element.name : undefined;
    const parts = this.written(element).map((index) => {
      const { name, value: kind } = this.spec.parameters[index];
      const value = printValue(kind, this.values[index], directive === 'qualified');
      return directive === 'struct' ? `${name} = ${value}` : value;
    });
    if (parts.length === 0) return;
    this.text += (this.wantsSpace || !this.afterPunctuation ? ' ' : '') + parts.join(', ');
    this.wantsSpace = true;
    this.afterPunctuation = false;
  }

  /** The parameters of an element that are not left to their defaults. */
  private written(element: FormatElement): number[] {
    return parametersIn(this.spec, element).filter((index) => {
      const parameter = this.spec.parameters[index];
      return !(parameter.optional && isDefault(parameter, this.values[index]));
    });
  }
}

function printValue(kind: ParameterKind, value: Parameter, isQualified: boolean): string {
  if (value === undefined) return '';
  switch (kind.kind) {
    case 'array':
      return (value as readonly Parameter[]).map((each) => printValue(kind.element, each, isQualified)).join(', ');
    case 'string':
      return printAttribute(stringAttribute(String(value)));
    case 'enum':
      return String(value).replaceAll('|', kind.enum.separator === ',' ? ', ' : '|');
    case 'affineMap':
      return printAttribute(value as Attribute).slice('affine_map<'.length, -1);
    case 'type':
      return strip(printType(value as Type), isQualified ? undefined : kind.definition);
    case 'attribute':
      return strip(printAttribute(value as Attribute), isQualified ? undefined : kind.definition);
    default:
      return String(value);
  }
}

/** Undoes `qualify`, unless nothing would be left. */
function strip(text: string, name: string | undefined): string {
  if (name === undefined) return text;
  return text.slice(name.length + 1, text.startsWith(name, 1) ? undefined : -1) || text;
}
