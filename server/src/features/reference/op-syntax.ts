/** A synopsis of an op's whole syntax, in which `?` marks what is optional. `«...»` groups, so every other bracket is MLIR's. */
import type { Rules } from '../../semantics/rules';
import { opTemplate } from '../templates/op-template';
import { replaceOptionals, replacePlaceholders } from '../templates/template';

const WIDTH = 80;
/** An enum with more cases is shown by its name. */
const MOST_CHOICES = 4;
/** A word or one pair of brackets, which needs no grouping. */
const SINGLE = /^(?:%?\w+|\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}|<[^<>]*>)$/;

/** Undefined where the op's syntax is not known. */
export function opSyntax(rules: Rules, opName: string): string | undefined {
  const found = opTemplate(rules, opName);
  if (!found) return undefined;
  const labelled = replacePlaceholders(found.space(found.template), (choices, label) =>
    choices.length > 1 && (choices.length <= MOST_CHOICES || !label) ? choices.join('|') : (label ?? choices[0]),
  );
  const name = found.isGeneric ? `"${opName}"` : opName;
  return wrap(`${found.hasResults ? '%result = ' : ''}${name}${labelled.replace(/\s+/g, ' ')}`);
}

/** Breaks lines only outside brackets and optional parts. */
function wrap(text: string): string {
  const lines = [''];
  let depth = 0;
  let unit = '';
  for (const character of `${text.replaceAll('⟦ ', ' ⟦')} `) {
    if ('⟦([{'.includes(character)) depth++;
    else if ('⟧)]}'.includes(character)) depth--;
    unit += character;
    if (character !== ' ' || depth > 0) continue;
    const shown = replaceOptionals(unit, (inside) => (SINGLE.test(inside) ? `${inside}?` : `«${inside}»?`));
    const line = lines[lines.length - 1];
    if (line !== '' && line.length + shown.length > WIDTH) lines.push(`  ${shown}`);
    else lines[lines.length - 1] += shown;
    unit = '';
  }
  return lines.map((line) => line.trimEnd()).join('\n');
}
