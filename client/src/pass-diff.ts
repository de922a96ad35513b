/** The command that shows what a pass changed, in the diff editor. */
import { commands, type Disposable, Range, type TextDocument, Uri, window, workspace } from 'vscode';
import type { Range as ProtocolRange } from 'vscode-languageclient/node';
import { PASSES_REQUEST, type Pass } from '../../shared/messages';
import { activeMlirEditor, withoutIcons } from './active-editor';
import { type Excerpt, earlierPrintOf, outdent, PASS_SCHEME } from './pass-text';
import type { Server } from './server';

type Dump = Pass<ProtocolRange>;

export function registerPassDiff(server: Server): Disposable[] {
  return [
    commands.registerCommand('mlirGpu.comparePass', () => comparePass(server)),
    workspace.registerTextDocumentContentProvider(PASS_SCHEME, { provideTextDocumentContent: textOf }),
  ];
}

async function comparePass(server: Server): Promise<void> {
  const { document, selection } = activeMlirEditor();
  const [passes, outline] = await Promise.all([server.ask<Dump>(PASSES_REQUEST, document), server.outlineOf(document)]);
  if (passes.length < 2) {
    const message = 'This file has no two passes to compare. Open the output of mlir-opt --mlir-print-ir-after-all.';
    return void window.showInformationMessage(message);
  }
  const { line } = selection.active;
  // The first dump has none before it, and a file opens with the cursor there.
  const later = passes.slice(1);
  const pass = later.find(({ range }) => range.start.line <= line && line <= range.end.line) ?? (await pick(later));
  if (!pass) return;
  const earlier = earlierPrintOf(pass, { passes, outline, lineAt: (index) => document.lineAt(index).text });
  if (!earlier) return void window.showInformationMessage('No earlier dump holds the op that this one prints.');
  await commands.executeCommand(
    'vscode.diff',
    uriOf(document, earlier),
    uriOf(document, { pass, range: pass.bodyRange }),
    `${titleOf(earlier.pass)} ↔ ${titleOf(pass)}`,
  );
}

async function pick(passes: readonly Dump[]): Promise<Dump | undefined> {
  const items = passes.map((pass) => {
    const { target, range } = pass;
    const parts = [target?.name, target?.symbol && `@${target.symbol}`, `line ${range.start.line + 1}`];
    return { pass, label: withoutIcons(titleOf(pass)), description: withoutIcons(parts.filter(Boolean).join(' ')) };
  });
  const options = { placeHolder: 'The pass to compare with the one before', matchOnDescription: true };
  return (await window.showQuickPick(items, options))?.pass;
}

function titleOf({ when, name, hasFailed }: Dump): string {
  return `${when === 'before' ? 'Before' : 'After'} ${name}${hasFailed ? ' (failed)' : ''}`;
}

/** The ending gives the language. The version keeps VS Code from reusing the text of a dump that has changed. */
function uriOf({ uri, version }: TextDocument, { pass, range }: Excerpt): Uri {
  const query = JSON.stringify({ source: uri.toString(), version, range });
  return Uri.from({ scheme: PASS_SCHEME, path: `/${titleOf(pass)}.mlir`, query });
}

async function textOf({ query }: Uri): Promise<string> {
  const { source, range }: { source: string; range: ProtocolRange } = JSON.parse(query);
  const { start, end } = range;
  const document = await workspace.openTextDocument(Uri.parse(source));
  return outdent(document.getText(new Range(start.line, start.character, end.line, end.character)), start.character);
}
