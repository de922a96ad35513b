/** Makes an op's template from its table entry. */

import { dialectOf } from '../../ir/dialect-name';
import type { OpSpec, ValueSpec } from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import {
  argumentOf,
  type DirectiveElement,
  type FormatElement,
  type OptionalGroup,
  parseFormat,
} from '../../syntax/format/grammar';
import { isUnit } from '../../syntax/format/op-attribute-readers';
import { own } from '../../text/own';
import { DIRECTIVES } from './directives';
import { attributeEntry, attributeInFormat, sampleType } from './samples';
import { optional, placeholder, region, replacePlaceholders } from './template';

/** Where the table names no terminator, by op or else by dialect. */
const TERMINATORS: Readonly<Record<string, string>> = {
  acc: 'acc.yield',
  'acc.data': 'acc.terminator',
  'acc.declare': 'acc.terminator',
  'acc.global_ctor': 'acc.terminator',
  'acc.global_dtor': 'acc.terminator',
  'acc.host_data': 'acc.terminator',
  'acc.kernels': 'acc.terminator',
  omp: 'omp.terminator',
  'omp.atomic.update': 'omp.yield',
  'omp.declare_reduction': 'omp.yield',
  'omp.private': 'omp.yield',
  'scf.index_switch': 'scf.yield',
};

export class FormatTemplate {
  /** False once the format has used a directive that has no template. */
  isComplete = true;
  /** The variables outside every optional group. */
  private topLevel: readonly string[] = [];
  /** Whether `operands` stands for all of them, and not only for those that a snippet writes. */
  private writesAllOperands = true;

  constructor(
    private readonly rules: Rules,
    private readonly spec: OpSpec,
  ) {}

  /** Its tokens are all apart. */
  custom(format: string): string {
    const elements = parseFormat(format);
    this.topLevel = elements.filter((each) => each.kind === 'variable' || nameOf(each) === 'operands').map(nameOf);
    this.writesAllOperands = elements.some((each) => each.kind === 'directive' && each.name === 'operands');
    return ` ${this.sequence(elements)}`;
  }

  generic(): string {
    const { spec } = this;
    const regions = spec.regions.length > 0 ? `(${spec.regions.map(() => this.region()).join(', ')})` : '';
    const successors = spec.successors.length > 0 ? `[${this.variable('successors')}]` : '';
    const type = `(${this.types('operands')}) -> ${this.resultTypes('results')}`;
    return `(${this.variable('operands')}) ${successors} ${regions} ${this.dictionary('', '')} : ${type}`;
  }

  private sequence(elements: readonly FormatElement[]): string {
    return elements.map((element) => this.element(element)).join(' ');
  }

  private element(element: FormatElement): string {
    switch (element.kind) {
      case 'literal':
        return element.text;
      case 'variable':
        return this.variable(element.name);
      case 'optional':
        return this.group(element);
      case 'oilist':
        return element.clauses
          .map(({ keyword, elements }, index) =>
            optional(
              `${index > 0 && element.separator ? `${element.separator} ` : ''}${keyword} ${this.sequence(elements)}`,
            ),
          )
          .join(' ');
      case 'directive':
        return this.directive(element);
      case 'custom': {
        const template = own(DIRECTIVES, element.name);
        if (template === undefined) this.isComplete = false;
        return (
          template?.replace(/\$(\d)/g, (_, index) => this.sequence(element.arguments.slice(index, +index + 1))) ?? '...'
        );
      }
      default:
        return '';
    }
  }

  private group({ present, absent, anchor }: OptionalGroup): string {
    // `[$indices] ... (`,` type($indices)^)?` needs the types, since its operands are always given.
    const typed = anchor && argumentOf(anchor, 'type');
    const isRequired = typed
      ? this.topLevel.includes(nameOf(typed))
      : anchor?.kind === 'variable' && this.requiredAttributes().some(({ name }) => name === anchor.name);
    return isRequired ? this.sequence(present) : `${optional(this.sequence(present))} ${this.sequence(absent)}`;
  }

  private directive({ name, arguments: [first, second] }: DirectiveElement): string {
    switch (name) {
      case 'attr-dict':
        return this.hasPropertyDictionary ? optional('{attributes}') : this.dictionary('', '');
      case 'attr-dict-with-keyword':
        return this.hasPropertyDictionary ? optional('attributes {...}') : this.dictionary('attributes ', '');
      case 'prop-dict':
        return this.dictionary('<', '>');
      case 'qualified':
        return first.kind === 'variable' ? this.variable(first.name, true) : this.element(first);
      case 'enum':
        return `«${nameOf(first)}»`;
      case 'type':
        return this.types(nameOf(first));
      case 'functional-type':
        return `(${this.types(nameOf(first))}) -> ${this.resultTypes(nameOf(second))}`;
      default:
        return this.variable(name);
    }
  }

  private variable(name: string, isQualified = false): string {
    const { spec } = this;
    const attribute = spec.attributes.find((each) => each.name === name);
    if (attribute) {
      if (isUnit(attribute)) return '';
      const text = attributeInFormat(this.rules, attribute, isQualified);
      const isAnchor = new RegExp(`\\$${name}\\)?\\s*\\^|\`[(=<]\`\\s*(?:qualified\\()?\\$${name}\\b`).test(
        spec.assemblyFormat ?? '',
      );
      return attribute.optional && !attribute.hasDefault && !isAnchor ? optional(text) : text;
    }
    const regions = spec.regions.filter((each) => name === 'regions' || each.name === name);
    if (regions.length > 0) return regions[0].variadic ? optional(this.region()) : this.region();
    const successors = spec.successors.filter((each) => name === 'successors' || each.name === name);
    if (successors.length > 0) return successors.map((each) => `«^${each.name}»`).join(', ');
    return this.groups(name)
      .map(({ name: own, arity }) => {
        const text = `%${own || 'value'}`;
        if (arity === 'variadicOfVariadic') return `(«${text}»)`;
        return arity === 'variadic' ? placeholder(`${text}...`, text) : `«${text}»`;
      })
      .join(', ');
  }

  private types(name: string): string {
    // A list of all the operands' types leaves out those of the clauses that the snippet leaves out.
    const isLeftOut = (group: ValueSpec): boolean =>
      name === 'operands' && this.spec.assemblyFormat?.includes(`$${group.name}^`) === true;
    return this.groups(name)
      .filter((group) => !isLeftOut(group))
      .map(({ name: own, arity, buildableType, constraint }) => {
        const sample =
          buildableType ?? replacePlaceholders(sampleType(this.rules, constraint.predicate), ([text]) => text);
        const text = placeholder(`${own ? `${own}-` : ''}type${arity === 'variadic' ? 's' : ''}`, sample);
        return arity === 'variadicOfVariadic' ? `(${text})` : text;
      })
      .join(', ');
  }

  private resultTypes(name: string): string {
    const groups = this.groups(name);
    if (groups.every(({ arity }) => arity !== 'one')) return groups.length > 0 ? '(«result-types≔»)' : '()';
    return groups.length === 1 ? this.types(name) : `(${this.types(name)})`;
  }

  private groups(name: string): readonly ValueSpec[] {
    const { operands, results } = this.spec;
    const named = [...operands, ...results].filter((each) => each.name === name);
    if (named.length > 0) return named;
    if (name !== 'operands') return name === 'results' ? results : [];
    return operands.filter(
      (each) => this.writesAllOperands || each.arity === 'one' || this.topLevel.includes(each.name),
    );
  }

  private region(): string {
    const { name, implicitTerminator, traits } = this.spec;
    if (implicitTerminator || traits.includes('NoTerminator')) return region();
    return region(own(TERMINATORS, name) ?? own(TERMINATORS, dialectOf(name)));
  }

  /** Holds the required attributes that the format does not name. */
  private dictionary(before: string, after: string): string {
    const { assemblyFormat: format = '', operands } = this.spec;
    const entries = this.requiredAttributes()
      .filter(({ name }) => !new RegExp(`\\$${name}\\b`).test(format))
      .filter(({ name }) => !operands.some(({ segmentAttribute }) => segmentAttribute === name))
      .map((attribute) => attributeEntry(this.rules, attribute));
    if (entries.length > 0) return `${before}{${entries.join(', ')}}${after}`;
    return optional(`${before}{${before ? '...' : 'attributes'}}${after}`);
  }

  private requiredAttributes(): OpSpec['attributes'] {
    return this.spec.attributes.filter((attribute) => !attribute.optional);
  }

  private get hasPropertyDictionary(): boolean {
    return this.spec.assemblyFormat?.includes('prop-dict') === true;
  }
}

const nameOf = (element: FormatElement): string => ('name' in element ? element.name : '');
