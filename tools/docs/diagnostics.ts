/** The page on every diagnostic code, from their declarations. */
import { CODE_GROUPS } from '../../server/src/document/codes';
import type { CodeDeclaration } from '../../server/src/ir/code-declaration';
import { table } from './markdown';

const INTRODUCTION = `# Diagnostics

An error is what \`mlir-opt\` rejects. A GPU hazard is what it accepts, and goes wrong later. Each code can be
[turned off, given another severity or ignored on one line](configuration.md#severities).

\`mlir-gpu-lsp explain CODE\` prints an entry of this page. \`npm run docs\` writes the page from the codes' declarations,
and the examples run as tests.`;

export function diagnosticsPage(): string {
  const sections = Object.entries(CODE_GROUPS).flatMap(([title, codes]) => [
    `## ${title}`,
    table(
      ['Code', 'Severity', 'Meaning'],
      Object.entries(codes).map(([code, { severity, summary }]) => [`[\`${code}\`](#${code})`, severity, summary]),
    ),
    ...Object.entries(codes).flatMap(([code, declaration]) => entry(code, declaration)),
  ]);
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

function entry(code: string, { summary, explanation, bad, good }: CodeDeclaration): string[] {
  const examples = bad && good ? ['This draws it:', fenced(bad), 'This does not:', fenced(good)] : [];
  return [`### ${code}`, summary, explanation.trim().replace(/^ +/gm, ''), ...examples];
}

const fenced = (example: string): string => `\`\`\`mlir\n${example.replace(/^\n+/, '').trimEnd()}\n\`\`\``;
