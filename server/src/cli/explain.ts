/** The `explain` command: what a diagnostic code means. */
import { CODE_GROUPS, CODES } from '../document/codes';

const WIDTH = 100;
const LINE = new RegExp(`(.{1,${WIDTH}})(?: +|$)`, 'gm');

/** With no code, the list of them all. */
export function explain(code: string | undefined): string {
  const declaration = code === undefined ? undefined : CODES.get(code);
  if (!declaration) return listCodes();
  const { severity, summary, explanation, bad, good } = declaration;
  const examples = bad && good ? ['This draws it:', indented(bad), 'This does not:', indented(good)] : [];
  return [`${code} (${severity})`, wrapped(summary), ...explanation.split('\n\n').map(wrapped), ...examples].join(
    '\n\n',
  );
}

function listCodes(): string {
  const width = Math.max(...[...CODES.keys()].map(({ length }) => length));
  const groups = Object.entries(CODE_GROUPS).map(([title, codes]) =>
    [`${title}:`, ...Object.entries(codes).map(([code, { summary }]) => `  ${code.padEnd(width)}  ${summary}`)].join(
      '\n',
    ),
  );
  return [...groups, "Run 'mlir-gpu-lsp explain CODE' for more on one."].join('\n\n');
}

const wrapped = (paragraph: string): string =>
  paragraph
    .trim()
    .replace(/\s*\n\s*/g, ' ')
    .replace(LINE, '$1\n')
    .trimEnd();

const indented = (example: string): string =>
  example
    .replace(/^\n+/, '')
    .trimEnd()
    .replace(/^(?=.)/gm, '    ');
