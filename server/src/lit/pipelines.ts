/** The passes that a lit test's RUN lines put its text through. */
import { DirectiveComments } from '../analysis/directive-comments';
import { opaquePass, passesOfArguments } from '../targets/pass-syntax';
import type { Pass, Pipeline } from '../targets/pipeline';
import type { TextBuffer } from '../text/text-buffer';
import { pipelinesOf, RUN_MARKER, runCommandsIn } from './run-lines';
import { isThisFile, OPTIMIZER, programOf } from './splitting';

const FAILURE_MARKER = 'XFAIL:';
const EXPECTED_FAILURES = new DirectiveComments(FAILURE_MARKER, () => true);
const EXPECTS_FAILURE = /^(?:not|--?verify-diagnostics(?:=.*)?)$/;
const PASSES_TEXT_ON = /^(?:cat|tee|FileCheck)$/;

/** Whether an edit of these lines may change what `pipelinesIn` gives. */
export const bearsOnPipelines = (lines: string): boolean =>
  lines.includes(RUN_MARKER) || lines.includes(FAILURE_MARKER);

/** Those that are meant to succeed. Undefined where no RUN line has a pass, which leaves the choice to the settings. */
export function pipelinesIn(buffer: TextBuffer): Pipeline[] | undefined {
  const runs = runCommandsIn(buffer)
    .flatMap(pipelinesOf)
    .map((stages) => stages.map((words) => words.map(({ text }) => text)))
    .filter(([first]) => first.some(isThisFile))
    .map((stages) => ({
      passes: stages.flatMap(passesOfStage),
      mayFail: stages.flat().some((word) => EXPECTS_FAILURE.test(word)),
    }))
    .filter(({ passes, mayFail }) => mayFail || passes.length > 0);
  if (runs.length === 0) return undefined;
  if (EXPECTED_FAILURES.in(buffer).length > 0) return [];
  return runs.flatMap(({ passes, mayFail }) => (mayFail ? [] : { passes, origin: 'a RUN line' }));
}

function passesOfStage(words: readonly string[]): Pass[] {
  const program = programOf(words);
  if (OPTIMIZER.test(program)) return passesOfArguments(words.slice(words.indexOf(program) + 1));
  return PASSES_TEXT_ON.test(program) ? [] : [opaquePass(program)];
}
