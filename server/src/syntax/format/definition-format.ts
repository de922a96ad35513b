/** Compiles the format of a dialect's type or attribute into a reader of its parameters. */
import { notUnderstood } from '../../ir/problem';
import type { Parameter } from '../../ir/types';
import type { DefinitionSpec } from '../../ods/schema';
import { nearest } from '../../text/nearest';
import { type Directive, Slot } from '../directive';
import type { Parser } from '../parser';
import {
  argumentOf,
  type DirectiveElement,
  type FormatElement,
  misplaced,
  unqualified,
  withoutWhitespace,
} from './grammar';
import { isDefault, parameterReader } from './parameters';
import { acceptLiteral, branch, expectLiteral, type FormatContext, type Guard, type Step, sequence } from './steps';

/** Fills in the parameters that the text gives, by their position in the definition. */
export type ReadParameters = Step<Parser, Parameter[]>;

export function compileDefinitionFormat(
  spec: DefinitionSpec,
  elements: readonly FormatElement[],
  directives: ReadonlyMap<string, Directive<Parser>>,
  context: FormatContext,
): ReadParameters {
  return new DefinitionCompiler(spec, directives, context).sequence(elements);
}

/** The positions of the parameters that an element reads. */
export function parametersIn(spec: DefinitionSpec, element: FormatElement): number[] {
  if (element.kind === 'variable') {
    const index = spec.parameters.findIndex(({ name }) => name === element.name);
    return index < 0 ? misplaced(element) : [index];
  }
  if (element.kind === 'optional') return element.present.flatMap((part) => parametersIn(spec, part));
  if (!('arguments' in element) || argumentOf(element, 'ref')) return [];
  if (element.kind === 'directive' && element.name === 'params') {
    return spec.parameters.flatMap(({ selfType }, index) => (selfType ? [] : [index]));
  }
  return element.arguments.flatMap((part) => parametersIn(spec, part));
}

class DefinitionCompiler {
  constructor(
    private readonly spec: DefinitionSpec,
    private readonly directives: ReadonlyMap<string, Directive<Parser>>,
    private readonly context: FormatContext,
  ) {}

  sequence(elements: readonly FormatElement[]): ReadParameters {
    return sequence(withoutWhitespace(elements).map((element) => this.step(unqualified(element))));
  }

  private step(element: FormatElement): ReadParameters {
    switch (element.kind) {
      case 'literal':
        return expectLiteral(element.text);
      case 'variable':
        return this.parameter(parametersIn(this.spec, element)[0]);
      case 'custom':
        return this.custom(element);
      case 'optional': {
        const [first, ...rest] = withoutWhitespace(element.present);
        return branch(this.guard(unqualified(first)), this.sequence(rest), this.sequence(element.absent));
      }
      case 'directive':
        if (element.name === 'struct') return this.struct(element);
        return element.name === 'params' ? this.list(parametersIn(this.spec, element)) : misplaced(element);
      default:
        return misplaced(element);
    }
  }

  private guard(element: FormatElement): Guard<Parser, Parameter[]> {
    if (element.kind === 'literal') return acceptLiteral(element.text);
    if (element.kind === 'custom') return this.custom(element);
    const step = this.step(element);
    const indices = parametersIn(this.spec, element);
    return (parser, values) => {
      step(parser, values);
      return indices.some((index) => values[index] !== undefined);
    };
  }

  private parameter(index: number): ReadParameters {
    const parameter = this.spec.parameters[index];
    const read = parameterReader(parameter, this.context);
    const failure = `failed to parse ${this.spec.recordName} parameter '${parameter.name}' which is to be a \`${parameter.typeName}\``;
    return (parser, values) => {
      try {
        values[index] = read(parser);
      } catch (thrown) {
        parser.failFurther(thrown, failure);
      }
    };
  }

  /** Parameters between commas. The list may stop after the last required one. */
  private list(indices: readonly number[]): ReadParameters {
    const specs = indices.map((index) => this.spec.parameters[index]);
    const steps = indices.map((index) => this.parameter(index));
    const lastRequired = specs.findLastIndex(({ optional }) => !optional);
    return (parser, values) => {
      for (let at = 0; at < steps.length; at++) {
        steps[at](parser, values);
        if (at === steps.length - 1 || (specs[at].optional && isDefault(specs[at], values[indices[at]]))) continue;
        if (at < lastRequired) parser.expect(',');
        else if (!parser.accept(',')) return;
      }
    };
  }

  /** `name = value` pairs, in any order. */
  private struct(element: DirectiveElement): ReadParameters {
    const fields = element.arguments.flatMap((part) =>
      parametersIn(this.spec, part).map((index) => ({
        ...this.spec.parameters[index],
        read: part.kind === 'custom' ? this.custom(part) : this.parameter(index),
      })),
    );
    const names = fields.map(({ name }) => name);
    const required = fields.filter(({ optional }) => !optional).map(({ name }) => name);
    const hasFixedCount = required.length === fields.length;

    const readField = (parser: Parser, values: Parameter[], seen: string[]): void => {
      const name = parser.optionalKeyword(names) ?? parser.keyword();
      parser.expect('=');
      const field = fields[names.indexOf(name)];
      if (!field || seen.includes(name)) {
        const hint = field ? undefined : unknownFieldHint(name, names);
        parser.failCustom(`duplicate or unknown struct parameter name: ${name}`, { hint });
      }
      seen.push(name);
      field.read(parser, values);
    };
    return (parser, values) => {
      if (required.length === 0 && !parser.is('identifier')) return;
      const seen: string[] = [];
      do readField(parser, values, seen);
      while (!(hasFixedCount && seen.length === fields.length) && parser.accept(','));
      const missing = required.find((name) => !seen.includes(name));
      if (missing === undefined) return;
      if (hasFixedCount) parser.failExpected("expected ','", { hint: `The parameter '${missing}' is missing.` });
      parser.failCustom(`struct is missing required parameter: ${missing}`);
    };
  }

  private custom(element: DirectiveElement): Guard<Parser, Parameter[]> {
    const directive = this.directives.get(element.name);
    if (!directive) return notUnderstood;
    const parts = element.arguments.map((part) => ({
      text: part.kind === 'string' ? part.text : undefined,
      index: parametersIn(this.spec, argumentOf(part, 'ref') ?? part).at(0),
    }));
    return (parser, values) => {
      const slots = parts.map(({ text, index }) => {
        const slot = new Slot();
        slot.parameter = index === undefined ? text : values[index];
        return slot;
      });
      if (directive(parser, ...slots) === false) return false;
      parts.forEach(({ index }, at) => {
        if (index !== undefined) values[index] = slots[at].parameter;
      });
      return true;
    };
  }
}

function unknownFieldHint(name: string, names: readonly string[]): string {
  const suggestion = nearest(name, names);
  return suggestion ? `Did you mean '${suggestion}'?` : `The parameters are ${names.join(', ')}.`;
}
