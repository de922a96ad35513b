import { drawingsOf } from '../../server/src/features/drawings';
import { subjectAt } from '../../server/src/features/navigation/subject';
import { markup } from '../../server/src/lsp/handlers/conversions';
import { analyse } from '../support/check';

/** The plain text of each paragraph that is drawn for what `‸` marks. */
export function drawn(snippet, release = 22) {
  const analysis = analyse(snippet.replace('‸', ''), release);
  const paragraphs = drawingsOf(analysis, subjectAt(analysis, snippet.indexOf('‸')));
  return paragraphs.map((paragraph) => markup([paragraph], 'plaintext').value);
}

export const on = (chip, snippet) => `// mlir-gpu: target=${chip}\n${snippet}`;
