/** Finds the template of an op in one release. */
import type { Rules } from '../../semantics/rules';
import { FormatTemplate } from './format-template';
import { type HandWritten, USUAL_FORMS, WITHOUT_FORMAT } from './hand-written';
import { linalgTemplates } from './linalg';
import { tighten } from './template';

export interface OpTemplate {
  readonly template: string;
  readonly hasResults: boolean;
  /** The op has only the generic form, so its name goes in quotes. */
  readonly isGeneric: boolean;
  /** False where `...` stands for syntax that we do not know. */
  readonly isComplete: boolean;
  /** Mends the spacing, once the optional parts are settled. */
  readonly space: (text: string) => string;
}

/** The whole syntax. Undefined for an unknown op, and for a hand-written parser that has no template. */
export function opTemplate(rules: Rules, name: string): OpTemplate | undefined {
  const spec = rules.op(name)?.spec;
  if (!spec) return undefined;
  const { assemblyFormat: format, customParser, results } = spec;
  if (!format && customParser) return handWritten(WITHOUT_FORMAT[name] ?? linalgTemplates(name), rules);
  const maker = new FormatTemplate(rules, spec);
  const template = format === undefined ? maker.generic() : maker.custom(format);
  const hasResults = results.some(({ arity }) => arity === 'one');
  return { template, hasResults, isGeneric: format === undefined, isComplete: maker.isComplete, space: tighten };
}

/** The form in which the op is mostly written. */
export function usualTemplate(rules: Rules, name: string): OpTemplate | undefined {
  const whole = opTemplate(rules, name);
  return whole && !whole.isGeneric ? (handWritten(USUAL_FORMS[name], rules) ?? whole) : whole;
}

function handWritten(entries: readonly HandWritten[] | undefined, { release }: Rules): OpTemplate | undefined {
  const entry = entries?.find(({ until = release }) => release <= until);
  if (!entry) return undefined;
  const { template, hasResults = false } = entry;
  return { template, hasResults, isGeneric: false, isComplete: true, space: (text) => text };
}
