/** What a user is told about a text, by line and column, so that two spellings of it can be compared. */

import { semanticTokensIn } from '../../server/src/features/colours/semantic-tokens';
import { fixesIn } from '../../server/src/features/fixes';
import { formattedText } from '../../server/src/features/format/format';
import { hoverAt } from '../../server/src/features/hover';
import { foldsOf } from '../../server/src/features/structure/folding';
import { flatten, outline } from '../../server/src/features/structure/outline';
import { verifyExpectations } from '../../server/src/lit/verdict';
import { markup } from '../../server/src/lsp/handlers/conversions';
import { analyse } from '../support/check';

/** A byte order mark takes no column here. */
export function answersFor(text, release: number | 'auto' = 'auto') {
  const analysis = analyse(text, release);
  const whole = { start: 0, end: text.length };
  const place = (offset) => {
    const { line, character } = analysis.buffer.positionAt(offset);
    return `${line + 1}:${Math.max(0, character - Number(line === 0 && text[0] === '\ufeff')) + 1}`;
  };
  const span = ({ start, end }) => `${place(start)}-${place(end)}`;
  const describe = (each) =>
    [span(each), each.code, each.message, each.hint, ...each.notes.map((note) => `${span(note)} ${note.message}`)].join(
      ' ',
    );
  const applied = (edits) =>
    edits
      .toSorted((a, b) => a.start - b.start)
      .reduceRight((old, edit) => old.slice(0, edit.start) + edit.text + old.slice(edit.end), text);
  return {
    release: analysis.release,
    chunks: analysis.chunks.map((chunk) => `${span(chunk)} ${chunk.role}`),
    diagnostics: analysis.diagnostics().map(describe),
    verdict: verifyExpectations(analysis).map(describe),
    outline: flatten(outline(analysis)).map((entry) => `${span(entry.range)} ${entry.name} ${entry.detail}`),
    folds: foldsOf(analysis, { wholeLines: true }).map((fold) => `${fold.startLine}-${fold.endLine}`),
    tokens: semanticTokensIn(analysis, whole).map((token) => `${span(token)} ${token.role}`),
    hovers: [...text.matchAll(/[%@#!^]?[\w.]+/g)].flatMap(({ index }) => {
      const hover = hoverAt(analysis, index);
      return hover ? `${span(hover.range)} ${markup(hover.paragraphs, 'plaintext').value}` : [];
    }),
    /** Whole texts: formatted, and then after each quick fix. */
    rewritten: [formattedText(analysis), ...fixesIn(analysis, whole).map(({ edits }) => applied(edits))],
  };
}
