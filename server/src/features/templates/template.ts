/**
 * A template is an op's syntax after its name, from which both its snippet and its synopsis are made.
 *
 * `«text»` is a placeholder, `«a¦b»` a choice and `«»` a bare stop. `«label≔text»` reads as `label` in a synopsis.
 * `⟦...⟧` is optional: a synopsis shows it and a snippet does not.
 */

const INNERMOST_OPTIONAL = /⟦([^⟦⟧]*)⟧/g;
const PLACEHOLDER = /«(?:([^«»≔]*)≔)?([^«»]*)»/g;

/** Placeholders do not nest, so one inside a choice becomes its first text. */
export const placeholder = (label: string, ...choices: readonly string[]): string =>
  `«${label}≔${choices.map((choice) => replacePlaceholders(choice, ([first]) => first)).join('¦')}»`;

export const optional = (template: string): string => (template.trim() === '' ? '' : `⟦${template}⟧`);

/** A region, with the op that must end it. */
export const region = (terminator?: string, label?: string): string =>
  `{${label ? `\n${label}` : ''}\n\t«...≔»${terminator ? `\n\t${terminator}` : ''}\n}`;

export function replaceOptionals(template: string, replace: (inside: string) => string): string {
  const replaced = template.replace(INNERMOST_OPTIONAL, (_, inside) => replace(inside));
  return replaced === template ? template : replaceOptionals(replaced, replace);
}

export function replacePlaceholders(template: string, replace: (choices: string[], label?: string) => string): string {
  return template.replace(PLACEHOLDER, (_, label, choices) => replace(choices.split('¦'), label));
}

/** Takes out the spaces that MLIR would not print, from text whose tokens are all apart. */
export function tighten(text: string): string {
  return text
    .replace(/ +/g, ' ')
    .replace(/([([<⟦]) /g, '$1')
    .replace(/ ([)\],>⟧])/g, '$1')
    .replace(/^ (?=\()|(?<=[\w»])(?<!\b(?:in|to|step)) (?=[([<])/g, '')
    .trimEnd();
}
