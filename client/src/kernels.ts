/** The commands that list a document's kernels, and the launches of one. */
import { commands, type Disposable, type QuickPickItem, Selection, TextEditorRevealType, window } from 'vscode';
import { type DocumentSymbol, type Position, type Range, SymbolKind } from 'vscode-languageclient/node';
import { SHOW_LAUNCHES_COMMAND } from '../../shared/messages';
import { activeMlirEditor, withoutIcons } from './active-editor';
import type { Server } from './server';

interface Kernel extends QuickPickItem {
  readonly position: Position;
}

/** How the outline marks a kernel, before its type. */
const KERNEL_DETAIL = /^kernel\b ?/;

export async function goToKernel(server: Server): Promise<void> {
  const editor = activeMlirEditor();
  const kernels = kernelsIn(await server.outlineOf(editor.document), []);
  if (kernels.length === 0) return void window.showInformationMessage('This file defines no kernel.');
  const choice = await window.showQuickPick(kernels, { placeHolder: 'Go to a kernel', matchOnDescription: true });
  if (!choice) return;
  const { line, character } = choice.position;
  editor.selection = new Selection(line, character, line, character);
  editor.revealRange(editor.selection, TextEditorRevealType.InCenterIfOutsideViewport);
}

function kernelsIn(symbols: readonly DocumentSymbol[], containers: readonly string[]): Kernel[] {
  return symbols.flatMap(({ name, kind, detail = '', selectionRange: { start }, children = [] }) => {
    if (kind !== SymbolKind.Function || !KERNEL_DETAIL.test(detail)) return kernelsIn(children, [...containers, name]);
    return {
      label: withoutIcons(`@${name}`),
      description: withoutIcons([...containers, `line ${start.line + 1}`].join(' › ')),
      detail: withoutIcons(detail.replace(KERNEL_DETAIL, '')),
      position: start,
    };
  });
}

/** VS Code's list of references takes its own classes, which a server cannot send. */
export function registerShowLaunches(server: Server): Disposable {
  return commands.registerCommand(SHOW_LAUNCHES_COMMAND, async (uri: string, position: Position, ranges: Range[]) => {
    const { protocol2CodeConverter: convert } = await server.ready();
    await commands.executeCommand(
      'editor.action.showReferences',
      convert.asUri(uri),
      convert.asPosition(position),
      ranges.map((range) => convert.asLocation({ uri, range })),
    );
  });
}
