/** Whether a lit test runs its program, or only passes it through compilers. */
import type { TextBuffer } from '../text/text-buffer';
import { pipelinesOf, runCommandsIn } from './run-lines';
import { programOf } from './splitting';

const COMPILER = /(?:^|[-_/%])(?:opt|translate|compile|reduce|llc|tco|bbc)(?:-\d+)?$/;
const TEXT_TOOL =
  /^%?(?:FileCheck(?:-\d+)?|filecheck|split-file|cat|sed|grep|diff|cmp|count|echo|tee|rm|mkdir|cd|cp|true)$/;

/** False without RUN lines, and where a program is not known, since that may run the kernels. */
export function onlyTransforms(buffer: TextBuffer): boolean {
  const programs = runCommandsIn(buffer)
    .flatMap(pipelinesOf)
    .flat()
    .map((words) => programOf(words.map(({ text }) => text)))
    .filter((program) => program !== '');
  return programs.length > 0 && programs.every((program) => COMPILER.test(program) || TEXT_TOOL.test(program));
}
