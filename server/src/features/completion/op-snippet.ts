/** What completion writes after an op's name: the required parts of its syntax. */

import type { Rules } from '../../semantics/rules';
import { usualTemplate } from '../templates/op-template';
import { replaceOptionals, replacePlaceholders } from '../templates/template';
import { literally } from './candidate';

export interface OpSnippet {
  /** In the protocol's snippet syntax. It starts with a space where one follows the name. */
  readonly snippet: string;
  /** The same, with each placeholder's default. */
  readonly plain: string;
  readonly hasResults: boolean;
  /** The op has only the generic form, so its name must be put in quotes. */
  readonly isGeneric: boolean;
}

/** Each keystroke of an op's name asks for hundreds. */
const made = new WeakMap<Rules, Map<string, OpSnippet | undefined>>();

/** Undefined where the op's syntax is not known. */
export function opSnippet(rules: Rules, opName: string): OpSnippet | undefined {
  const snippets = made.get(rules) ?? new Map<string, OpSnippet | undefined>();
  made.set(rules, snippets);
  if (!snippets.has(opName)) snippets.set(opName, makeSnippet(rules, opName));
  return snippets.get(opName);
}

function makeSnippet(rules: Rules, opName: string): OpSnippet | undefined {
  const found = usualTemplate(rules, opName);
  if (!found?.isComplete) return undefined;
  const required = found.space(replaceOptionals(found.template, () => ''));
  const plain = replacePlaceholders(required, ([first]) => first);
  return { snippet: inSnippetSyntax(required), plain, hasResults: found.hasResults, isGeneric: found.isGeneric };
}

export function inSnippetSyntax(template: string): string {
  let stop = 0;

  return template.replace(/«[^»]*»|[$\\]/g, (part) => {
    if (part.length === 1) return literally(part);
    stop++;
    return replacePlaceholders(part, (choices) => {
      if (choices.length > 1) return `\${${stop}|${choices.map((each) => each.replace(/[,|\\]/g, '\\$&')).join(',')}|}`;
      return choices[0] === '' ? `\${${stop}}` : `\${${stop}:${choices[0].replace(/[$}\\]/g, '\\$&')}}`;
    });
  });
}
