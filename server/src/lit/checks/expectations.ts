/** The `expected-error` comments and their kin that the compiler passes over. */

import { DirectiveComments } from '../../analysis/directive-comments';
import { nearest } from '../../text/nearest';
import type { TextBuffer } from '../../text/text-buffer';
import { Expectations } from '../expectations';
import { type CheckCommands, COMPILER, mayHideOptions } from './commands';
import type { Comment } from './directives';
import { at, type CheckFinding, finding, repair } from './finding';

const WORDS = ['error', 'warning', 'note', 'remark'].flatMap((kind) => [`expected-${kind}`, `expected-${kind}-re`]);
/** A word that starts otherwise, such as `xpected-error`, was switched off on purpose. */
const SHAPE = /^(\/\/[/\s]*)(e[\w-]{8,20}) *(?:@[+-]?\w+ *)?\{\{.*\}\}$/i;
const FLAG = '--verify-diagnostics';
/** In a `DEFINE:` line, or a RUN line that is switched off, it counts too. */
const FLAG_LINES = new DirectiveComments('-verify-diag', () => true);

export function misspeltExpectations(comments: readonly Comment[]): CheckFinding[] {
  const findings: CheckFinding[] = [];
  for (const { start, value } of comments) {
    const [, lead, word] = SHAPE.exec(value.text) ?? [];
    if (!word || WORDS.includes(word)) continue;
    const meant = WORDS.find((each) => each === word.toLowerCase()) ?? nearest(word, WORDS, 2);
    if (!meant) continue;
    const range = { start: start + lead.length, end: start + lead.length + word.length };
    const change = repair(`Replace '${word}' with '${meant}'`, range, meant);
    findings.push(finding('ignored-expectation', range, `'${word}' expects nothing; did you mean '${meant}'?`, change));
  }
  return findings;
}

/** One warning, on the first expectation, where no RUN line has the compiler read them. */
export function unreadExpectations(buffer: TextBuffer, { stages }: CheckCommands): CheckFinding[] {
  if (stages.some(mayHideOptions) || FLAG_LINES.in(buffer).length > 0) return [];
  const compiler = stages.find(
    (words) => words.some(({ text }) => COMPILER.test(text)) && words.some(({ text }) => text === '%s'),
  );
  // A note may belong to an error in another test, which loads this file.
  const first = compiler && new Expectations(buffer).all.find(({ kind }) => kind !== 'note');
  if (!first) return [];
  const program = compiler.find(({ text }) => COMPILER.test(text)) ?? compiler[0];
  const change = repair(`Add '${FLAG}' to the RUN line`, at(program.end), ` ${FLAG}`);
  return [finding('ignored-expectation', first, `no RUN line has '${FLAG}', so no expectation is checked`, change)];
}
