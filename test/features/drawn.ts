import { drawingsOf } from '../../server/src/features/drawings';
import { subjectAt } from '../../server/src/features/subject';
import { analyse } from '../support/check';

/** The text of each paragraph that is drawn for what `‸` marks. */
export function drawn(snippet, release = 22) {
  const analysis = analyse(snippet.replace('‸', ''), release);
  return drawingsOf(analysis, subjectAt(analysis, snippet.indexOf('‸'))).map(({ text }) => text);
}

export const on = (chip, snippet) => `// mlir-gpu: target=${chip}\n${snippet}`;
