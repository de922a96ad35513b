/** Completion and hover of the flags, passes and options in a RUN line. */

import type { OffsetRange } from '../analysis/diagnostic';
import type { Analysis } from '../document/analysis';
import { type Choice, type Mention, stagesOf } from '../lit/passes/mentions';
import type { Option } from '../lit/passes/table';
import { runCommandsIn } from '../lit/run-lines';
import { type Candidate, MOST_CANDIDATES, matches } from './completion/candidate';
import { figure, type Paragraph, sentence } from './prose';

/** Stands at the cursor, so that a name of which nothing is typed yet has a place. */
const STAND_IN = 'x';

export function runLineCompletions(
  analysis: Analysis,
  offset: number,
): { range: OffsetRange; candidates: Candidate[] } | undefined {
  const mention = mentionAt(analysis, offset, STAND_IN);
  if (!mention || mention.isForeign) return undefined;
  const typed = mention.name.slice(0, offset - mention.start);
  const choices = ofRelease(mention.choices, analysis).filter(({ name }) => matches(typed, name));
  const rank = ({ name }: Choice): number => (name.startsWith(typed) ? 0 : name.includes(typed) ? 1 : 2);
  const range = { start: mention.start, end: mention.end - STAND_IN.length };
  // An open list would swallow the Enter that follows a finished name.
  if (range.end === offset && choices.some(({ name }) => name === typed)) return { range, candidates: [] };
  const candidates = [...new Map(choices.toReversed().map((choice) => [choice.name, choice])).values()]
    .sort((a, b) => rank(a) - rank(b) || Number(a.name > b.name) - Number(a.name < b.name))
    .slice(0, MOST_CANDIDATES)
    .map(({ name, summary, options }): Candidate => {
      const kind = mention.role === 'value' ? 'constant' : options ? 'function' : 'attribute-name';
      return { kind, label: name, detail: summary };
    });
  return { range, candidates };
}

export function runLineHover(
  analysis: Analysis,
  offset: number,
): { range: OffsetRange; paragraphs: Paragraph[] } | undefined {
  const mention = mentionAt(analysis, offset, '');
  if (!mention || mention.isForeign) return undefined;
  const namesakes = mention.choices.filter(({ name }) => name === mention.name);
  const [choice] = ofRelease(namesakes, analysis);
  if (!choice) return undefined;
  const paragraphs = [figure([signatureOf(choice)]), ...(choice.summary ? [sentence(choice.summary)] : [])];
  const entries = choice.options?.map((option) => ({ term: signatureOf(option), text: option.summary }));
  if (entries?.length) paragraphs.push({ kind: 'list', title: 'Options', entries });
  return { range: { start: mention.start, end: mention.end }, paragraphs };
}

function mentionAt({ buffer }: Analysis, offset: number, inserted: string): Mention | undefined {
  const lineStart = buffer.lineStart(buffer.positionAt(offset).line);
  const command = runCommandsIn(buffer).find(({ start, end }) => start <= offset && lineStart < end);
  if (!command) return undefined;
  const text = buffer.slice(command.start, offset) + inserted + buffer.slice(offset, Math.max(offset, command.end));
  const at = offset - command.start;
  const found = stagesOf(text)
    .flatMap(({ mentions }) => mentions)
    .find(({ start, end }) => start <= at && at < end);
  return found && { ...found, start: command.start + found.start, end: command.start + found.end };
}

/** All of them, where the text's release has none. */
function ofRelease(choices: readonly Choice[], { rules }: Analysis): readonly Choice[] {
  const own = choices.filter(({ releases }) => releases.includes(rules.release));
  return own.length > 0 ? own : choices;
}

function signatureOf({ name, type, values, default: initial }: Option): string {
  const takes = values?.join(' | ') ?? type;
  return `${name}${takes ? `: ${takes}` : ''}${initial ? ` (default ${initial})` : ''}`;
}
