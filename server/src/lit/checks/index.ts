/** Warnings about a lit test's FileCheck lines and expectations. A file with no RUN line is no test, and gets none. */

import type { TextBuffer } from '../../text/text-buffer';
import { runCommandsIn } from '../run-lines';
import { checkCommandsIn } from './commands';
import { commentsIn } from './directives';
import { misspeltExpectations, unreadExpectations } from './expectations';
import type { CheckFinding } from './finding';
import { ignoredDirectives } from './ignored';
import { refusedDirectives } from './refused';

export function checkFindingsIn(buffer: TextBuffer): CheckFinding[] {
  if (runCommandsIn(buffer).length === 0) return [];
  const commands = checkCommandsIn(buffer);
  const comments = commentsIn(buffer);
  return [
    ...ignoredDirectives(comments, commands),
    ...refusedDirectives(comments, commands),
    ...misspeltExpectations(comments),
    ...unreadExpectations(buffer, commands),
  ];
}
