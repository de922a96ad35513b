/** What a test's RUN lines ask of FileCheck, and whether they may ask more than can be seen. */

import { DirectiveComments } from '../../analysis/directive-comments';
import type { TextBuffer } from '../../text/text-buffer';
import { pipelinesOf, runCommandsIn, type Word } from '../run-lines';

export interface CheckCommand {
  readonly words: readonly Word[];
  readonly prefixes: readonly string[];
  /** The last word that names prefixes. */
  readonly prefixWord: Word | undefined;
  readonly commentPrefixes: readonly string[];
  /** The names that `-D` gives. */
  readonly defined: readonly string[];
  /** With `--enable-var-scope`, a label forgets each capture that has no `$`. */
  readonly isScoped: boolean;
  /** It reads this very file, is meant to pass, and has no options but those that are written. */
  readonly isCertain: boolean;
}

export interface CheckCommands {
  /** The words of each program in the RUN lines. */
  readonly stages: readonly (readonly Word[])[];
  readonly all: readonly CheckCommand[];
  /** Those of `all`. */
  readonly enabled: ReadonlySet<string>;
  /** Those of `DEFINE:` lines, and of RUN lines that are switched off. */
  readonly mentioned: ReadonlySet<string>;
  /** The prefixes that are read together, as far as can be told. `CHECK` is always in one. */
  readonly groups: readonly (readonly string[])[];
  /** A substitution or a script may enable any prefix. */
  readonly mayHidePrefixes: boolean;
}

export const DEFAULT_PREFIX = 'CHECK';
export const COMMENT_PREFIXES: readonly string[] = ['COM', 'RUN'];
export const COMPILER = /[-_](?:opt|translate)$/;

const FILECHECK = /^[^-].*filecheck|^filecheck/i;
const OPTION = /^--?(?:(check-prefix(?:es)?|comment-prefixes|input-file|implicit-check-not|D)$|([\w-]+)=(.*)|D(.+))/;
/** Any but lit's own paths, and those whose names say that they are paths. */
const SUBSTITUTION = /%(?![/:]?[sStTp](?![a-zA-Z])|\w*(?:dir|path|ext|libs?|utils|root)\b)[{a-zA-Z]/;
const PLAIN_PROGRAM =
  /^(?:not|cat|cp|rm|mkdir|cd|echo|grep|sed|diff|cmp|tee|true|split-file|llc|opt)$|-(?:runner|compile)$/;
const PREFIX_OPTION = /-check-prefix(?:es)?[=\s]+["']?([\w,-]+)/g;
const PREFIX_LINES = new DirectiveComments('-check-prefix', (text) =>
  Array.from(text.matchAll(PREFIX_OPTION)).flatMap(([, list]) => list.split(',')),
);
const PLAIN_LINES = new DirectiveComments(
  'FileCheck ',
  (text) => /^\S+ +%s(?!.*-check-prefix)/.test(text) || undefined,
);

export function checkCommandsIn(buffer: TextBuffer): CheckCommands {
  const runs = runCommandsIn(buffer);
  const stages = runs.flatMap(pipelinesOf).flat();
  const all = stages.filter(isFileCheck).map(commandOf);
  const enabled = new Set(all.flatMap(({ prefixes }) => prefixes));
  const lists = PREFIX_LINES.in(buffer).map(({ value }) => value);
  const mentioned = new Set(lists.flat());
  const unseen = [...lists, [DEFAULT_PREFIX]].filter((list) => list.some((prefix) => !enabled.has(prefix)));
  const isInRun = (offset: number): boolean => runs.some(({ start, end }) => start <= offset && offset < end);
  if (PLAIN_LINES.in(buffer).some(({ start }) => !isInRun(start))) mentioned.add(DEFAULT_PREFIX);
  return {
    stages,
    all,
    enabled,
    groups: [...all.map(({ prefixes }) => prefixes), ...unseen],
    mentioned,
    mayHidePrefixes: stages.some(mayHideOptions),
  };
}

/** Whether a program may get options, or run others, that the RUN line does not show. */
export function mayHideOptions(stage: readonly Word[]): boolean {
  const program = stage.find(({ text }) => text !== 'not' && !text.startsWith('-'))?.text ?? '';
  const isKnown = isFileCheck(stage) || COMPILER.test(program) || PLAIN_PROGRAM.test(program);
  return !isKnown || stage.some(({ text }) => SUBSTITUTION.test(text));
}

const isFileCheck = (stage: readonly Word[]): boolean => stage.some(({ text }) => FILECHECK.test(text));

function commandOf(words: readonly Word[]): CheckCommand {
  const options: { name: string; value: string; word: Word }[] = [];
  const files: string[] = [];
  const program = words.findIndex(({ text }) => FILECHECK.test(text));
  for (let at = program + 1; at < words.length; at++) {
    const { text, isOperator } = words[at];
    const [, apart, name, value, definition] = OPTION.exec(text) ?? [];
    if (isOperator) at += Number(!text.includes('>&'));
    else if (apart && words[++at]) options.push({ name: apart, value: words[at].text, word: words[at] });
    else if (definition || name?.startsWith('D'))
      options.push({ name: 'D', value: text.replace(/^-+D/, ''), word: words[at] });
    else if (name) options.push({ name, value, word: words[at] });
    else if (!text.startsWith('-')) files.push(text);
  }
  const named = (start: string): typeof options => options.filter(({ name }) => name.startsWith(start));
  const listed = (start: string, otherwise: readonly string[]): readonly string[] =>
    named(start).length > 0 ? named(start).flatMap(({ value }) => value.split(',')) : otherwise;
  return {
    words,
    prefixes: listed('check-prefix', [DEFAULT_PREFIX]),
    prefixWord: named('check-prefix').at(-1)?.word,
    commentPrefixes: listed('comment-prefixes', COMMENT_PREFIXES),
    defined: named('D').flatMap(({ value }) => /(\$?\w+)\s*=/.exec(value)?.[1] ?? []),
    isScoped: words.some(({ text }) => /^--?enable-var-scope(?:=(?:1|true))?$/.test(text)),
    isCertain: program === 0 && files.join() === '%s' && !mayHideOptions(words),
  };
}
