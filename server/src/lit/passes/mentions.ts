/** Where a RUN command names flags, passes, options and their values. It reads unfinished text too. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { TextBuffer } from '../../text/text-buffer';
import { pipelinesOf, runCommandsIn, type Word } from '../run-lines';
import { OPTIMIZER, programOf } from '../splitting';
import { type Entry, type Option, passTable, rowsNamed } from './table';

export interface Mention extends OffsetRange {
  readonly role: 'flag' | 'pass' | 'option' | 'value';
  readonly name: string;
  /** What upstream has for this place, newest first. */
  readonly choices: readonly Choice[];
  /** Of a program that is not known to take upstream's flags. */
  readonly isForeign?: boolean;
}

export type Choice = Option & { readonly options?: readonly Option[]; readonly releases: readonly number[] };

export interface Stage {
  readonly isUnderNot: boolean;
  readonly mentions: Mention[];
  /** The values of `--pass-pipeline`. */
  readonly pipelines: Stretch[];
}

/** Text in which quotes and the joints of continued lines are spaces, so that offsets still hold. */
export interface Stretch {
  readonly start: number;
  readonly text: string;
}

const FLAG = /^( ?--?)([a-z][\w-]*)(=?)/i;
const PIPELINE_FLAG = /^(?:p|pass-pipeline)$/;
const NOT_IN_WORD = /\\\s*\n[\s\S]*?RUN:|\\?["']/g;
const PIPELINE_TOKEN = /[{}]|([^\s,(){}]+)(\s*\()?/g;
const OPTION = /([^\s=]+)(?:=(\{[^}]*\}?|\S*))?/g;

/** `command` is the text of one command, from its `RUN:` on. Offsets count from there. */
export function stagesOf(command: string): Stage[] {
  return runCommandsIn(new TextBuffer(command))
    .flatMap(pipelinesOf)
    .flat()
    .map((words) => stageOf(words, command));
}

function stageOf(words: readonly Word[], command: string): Stage {
  const texts = words.map(({ text }) => text);
  const program = programOf(texts);
  const stage: Stage = { isUnderNot: texts[0] === 'not', mentions: [], pipelines: [] };
  const isFileCheck = /FileCheck\b/.test(program);
  const isForeign = !isFileCheck && !OPTIMIZER.test(program.replace(/(?:\.exe|\})$/, ''));
  const kinds: Entry['kind'][] = isFileCheck ? ['filecheck-flag'] : ['flag', 'pass'];
  const stretchOf = ({ start, end }: OffsetRange): Stretch => ({
    start,
    text: command.slice(start, end).replace(NOT_IN_WORD, (each) => ' '.repeat(each.length)),
  });
  for (let at = texts.indexOf(program) + 1; at < words.length; at++) {
    const word = words[at];
    const [head, dashes, name, equals] = FLAG.exec(stretchOf(word).text) ?? [];
    if (!head || (isFileCheck && name.startsWith('D'))) continue;
    const start = word.start + dashes.length;
    const choices = choicesOf(kinds);
    stage.mentions.push({ role: 'flag', name, start, end: start + name.length, choices, isForeign });
    const value = equals ? stretchOf({ start: word.start + head.length, end: word.end }) : undefined;
    if (!isFileCheck && PIPELINE_FLAG.test(name) && (name !== 'p' || !isForeign)) {
      const pipeline = value ?? (words[at + 1]?.isOperator === false ? stretchOf(words[++at]) : undefined);
      if (!pipeline) continue;
      stage.pipelines.push(pipeline);
      addPipeline(pipeline, stage.mentions);
    } else if (value && !isForeign) {
      addOptions(name, value, stage.mentions);
      addValue(rowsNamed(name, kinds), value, stage.mentions);
    }
  }
  return stage;
}

const CHOICES = new Map<string, readonly Choice[]>();

function choicesOf(kinds: readonly Entry['kind'][]): readonly Choice[] {
  const choices = CHOICES.get(kinds.join()) ?? passTable().filter(({ kind }) => kinds.includes(kind));
  CHOICES.set(kinds.join(), choices);
  return choices;
}

function addPipeline({ start, text }: Stretch, mentions: Mention[]): void {
  let depth = 0;
  let pass = '';
  let opened = 0;
  const addOptionsUntil = (end: number): void =>
    addOptions(pass, { start: start + opened, text: text.slice(opened, end) }, mentions);
  for (const { 0: token, 1: name, 2: opensAnchor, index } of text.matchAll(PIPELINE_TOKEN)) {
    if (token === '{') {
      if (depth++ === 0) opened = index + 1;
    } else if (token === '}') {
      if (depth > 0 && --depth === 0) addOptionsUntil(index);
    } else if (depth === 0 && !opensAnchor) {
      pass = name;
      const end = start + index + name.length;
      mentions.push({ role: 'pass', name, start: start + index, end, choices: choicesOf(['pass']) });
    }
  }
  if (depth > 0) addOptionsUntil(text.replace(/[\s)]/g, ' ').trimEnd().length);
}

function addOptions(pass: string, { start, text }: Stretch, mentions: Mention[]): void {
  const choices = rowsNamed(pass, ['pass']).flatMap(({ options = [], releases }) =>
    options.map((option) => ({ ...option, releases })),
  );
  if (choices.length === 0) return;
  for (const { 1: name, 2: value, index } of text.matchAll(OPTION)) {
    const end = start + index + name.length;
    mentions.push({ role: 'option', name, start: start + index, end, choices });
    const namesakes = choices.filter((choice) => choice.name === name);
    if (value) addValue(namesakes, { start: end + 1, text: value }, mentions);
  }
}

function addValue(options: readonly Choice[], { start, text }: Stretch, mentions: Mention[]): void {
  const choices = options.flatMap(({ values, type, summary, releases }) =>
    (values ?? (type === 'bool' ? ['true', 'false'] : [])).map((name) => ({ name, summary, releases })),
  );
  if (choices.length === 0) return;
  for (const { 0: name, index } of text.matchAll(/[^\s,{}]+/g))
    mentions.push({ role: 'value', name, start: start + index, end: start + index + name.length, choices });
}
