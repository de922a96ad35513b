/** Writes the comments with which `--verify-diagnostics` accepts an error: its own, its notes' and its follow-ups'. */
import { emissionsOf } from '../../analysis/lit/emissions';
import type { FixFamily } from './fix';
import { indentOf, insertLines, signed } from './insert-lines';

/**
 * An expectation is a literal part of the message, with no way to escape anything. So it ends before what would end
 * the line or speak to another tool, and before the op that `mlir-opt` prints in full where we give only its name.
 */
const UNQUOTABLE = /[\p{Cc}\u2028\u2029]|\/\/ -----|RUN:|mlir-gpu:|(?<=^block with no terminator), has/u;

export const EXPECT_ERROR: FixFamily = {
  isWorkaround: true,
  changes({ analysis, diagnostic, item, problem }) {
    const { buffer } = analysis;
    if (!item || problem?.severity !== 'error' || problem.code === 'limit-exceeded') return [];
    const chunk = analysis.chunkAt(item.start);
    const emissions = emissionsOf({ item, problem, range: diagnostic }, buffer);
    const before = emissions[0]?.line;
    if (before === undefined || chunk.role !== 'source') return [];
    if (chunk.start > 0 && buffer.lineStart(before) <= chunk.start) return [];

    const placed = emissions.flatMap(({ line, ...rest }) => (line === undefined ? [] : [{ line, ...rest }]));
    const lines = placed.map(({ kind, message, line }, index) => {
      const distance = (line < before ? line : line + placed.length) - (before + index);
      const text = message.split(UNQUOTABLE)[0].trim();
      return { before, text: `${indentOf(buffer, before)}// expected-${kind} @${signed(distance)} {{${text}}}` };
    });
    return [{ title: "Add an 'expected-error' line", edits: insertLines(buffer, lines) }];
  },
};
