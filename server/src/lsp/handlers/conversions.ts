/** Puts prose, kinds of symbol and edits into the protocol's form. Prose keeps its characters, and never turns into markup. */
import { LANGUAGE_ID } from '../../../../shared/settings';
import type { Edit } from '../../features/fixes/fix';
import { code, type Paragraph } from '../../features/prose';
import type { OutlineEntry } from '../../features/structure/outline';
import { printable } from '../../text/printable';
import {
  type ClientCapabilities,
  type MarkupContent,
  MarkupKind,
  SymbolKind,
  type WorkspaceEdit,
} from '../wire/protocol';
import type { Document } from '../workspace/document';

/** Renders paragraphs for the client. Whatever they hold comes out as the same characters, never as markup. */

export function markup(paragraphs: readonly Paragraph[], kind: MarkupKind): MarkupContent {
  if (kind !== MarkupKind.Markdown) return { kind, value: paragraphs.map(asPlainText).join('\n\n') };
  // VS Code leaves no gap between two fenced blocks, so code would read as the last row of the figure above it.
  const spaced = paragraphs.map((paragraph, index) =>
    paragraph.kind === 'code' && paragraphs[index - 1]?.kind === 'figure' ? code(`\n${paragraph.text}`) : paragraph,
  );
  return { kind, value: spaced.map(asMarkdown).join('\n\n') };
}

function asMarkdown(paragraph: Paragraph): string {
  switch (paragraph.kind) {
    case 'code':
    case 'figure': {
      // Only a run of backticks at least as long as the opening one ends a block.
      const longestRun = (paragraph.text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
      const fence = '`'.repeat(longestRun + 1);
      return `${fence}${paragraph.kind === 'code' ? LANGUAGE_ID : 'text'}\n${asPlainText(paragraph)}\n${fence}`;
    }
    case 'text':
      return escaped(paragraph.text);
    case 'list': {
      const entries = paragraph.entries.map(({ term, text }) => `- **${escaped(term)}**: ${escaped(text)}`);
      return [escaped(paragraph.title), ...entries].join('\n');
    }
  }
}

function asPlainText(paragraph: Paragraph): string {
  const lines =
    paragraph.kind === 'list'
      ? [paragraph.title, ...paragraph.entries.map(({ term, text }) => `  ${term}: ${text}`)]
      : paragraph.text.split(/\r\n?|\n/);
  return lines.map(printable).join('\n');
}

/** Escapes what has a meaning inside a line or at its start, and the parts of an address that would make it a link. */
function escaped(text: string): string {
  return printable(text)
    .trim()
    .replace(/[\\`*_[\]<>&~|$]|^[#+=-]|[.)](?<=^\d+.)(?=\s|$)|:(?=\/\/)|(?<=www)\.|(?<=[\w.+-])@/gi, '\\$&');
}

/** Only kinds of the protocol's first version, which every client knows. */
export const SYMBOL_KINDS: Record<OutlineEntry['kind'], SymbolKind> = {
  pass: SymbolKind.Namespace,
  module: SymbolKind.Module,
  kernel: SymbolKind.Function,
  function: SymbolKind.Function,
  global: SymbolKind.Variable,
  other: SymbolKind.Constant,
};

/** Makes edits in the form that a client takes: tied to the document's version where it can check that. */
export function workspaceEditsFor(client: ClientCapabilities['workspace']) {
  return (document: Document, edits: readonly Edit[]): WorkspaceEdit => {
    const { uri, version } = document;
    const converted = edits.map((edit) => ({ range: document.rangeOf(edit), newText: edit.text }));
    return client?.workspaceEdit?.documentChanges
      ? { documentChanges: [{ textDocument: { uri, version }, edits: converted }] }
      : { changes: { [uri]: converted } };
  };
}
