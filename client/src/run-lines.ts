/** Where a test's RUN lines are, so that the user can choose one. The server reads what they mean. */

export interface RunLine {
  /** Among the file's RUN commands, from 0. */
  readonly index: number;
  /** The first and last of its continued lines, from 0. */
  readonly line: number;
  readonly last: number;
  readonly command: string;
}

const RUN = /\/\/.*?\bRUN:(.*)/;

export function isLitTest(text: string): boolean {
  return text.includes('RUN:') && RUN.test(text);
}

export function runLinesIn(text: string): RunLine[] {
  const found: RunLine[] = [];
  text.split(/\r\n?|\n/).forEach((content, line) => {
    const command = content.includes('RUN:') ? RUN.exec(content)?.[1].trim() : undefined;
    if (command === undefined) return;
    const open = found.at(-1)?.command.endsWith('\\') ? found.pop() : undefined;
    if (open) found.push({ ...open, last: line, command: `${open.command.slice(0, -1).trimEnd()} ${command}` });
    else found.push({ index: found.length, line, last: line, command });
  });
  return found;
}

/** After edits: the same command wherever it has moved, or else the one that stands in its place. */
export function findAgain({ index, command }: RunLine, runLines: readonly RunLine[]): RunLine | undefined {
  return runLines.find((other) => other.command === command) ?? runLines[index];
}
