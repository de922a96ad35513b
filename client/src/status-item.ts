/** The status bar's item: the active document's release and target, and a menu that changes them. */

import { commands, type Disposable, StatusBarAlignment, ThemeColor, window, workspace } from 'vscode';
import type { Status } from '../../shared/messages';
import { LANGUAGE_ID } from '../../shared/settings';
import { withoutIcons } from './active-editor';
import { PASS_SCHEME } from './pass-diff';
import type { Server } from './server';
import { targetExplanation, targetLabel } from './target-text';

const MENU_COMMAND = 'mlirGpu.showMenu';
/** Just after the language's name. */
const PRIORITY = 100;

export function registerStatusItem(server: Server): Disposable[] {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Right, PRIORITY);
  item.name = 'MLIR GPU';
  item.command = MENU_COMMAND;
  const update = (): void => {
    const document = window.activeTextEditor?.document;
    if (document?.languageId !== LANGUAGE_ID || document.uri.scheme === PASS_SCHEME) item.hide();
    else {
      [item.text, item.tooltip] = describe(server, server.statusOf(document));
      item.backgroundColor = server.hasFailed ? new ThemeColor('statusBarItem.errorBackground') : undefined;
      item.show();
    }
  };
  update();
  return [
    item,
    server.onDidChange(update),
    window.onDidChangeActiveTextEditor(update),
    // A change of language closes the document and opens it again.
    workspace.onDidOpenTextDocument(update),
    commands.registerCommand(MENU_COMMAND, () => showMenu(server)),
  ];
}

/** The tooltip is plain text, since a reason may hold a path. */
function describe(server: Server, status: Status | undefined): [text: string, tooltip: string] {
  if (!server.isEnabled) return ['$(circle-slash) MLIR GPU', 'Switched off by the setting mlirGpu.enable'];
  if (server.hasFailed) return ['$(error) MLIR GPU', 'The server has stopped. Click to restart it or see its log.'];
  if (!status) return ['$(loading~spin) MLIR GPU', 'Reading the file'];
  return [
    `${status.isPinned ? '$(pinned) ' : ''}LLVM ${status.release} · ${withoutIcons(targetLabel(status))}`,
    `Release: ${releaseOf(status)}\nTarget: ${targetExplanation(status)}\nClick to change them.`,
  ];
}

async function showMenu(server: Server): Promise<void> {
  const document = window.activeTextEditor?.document;
  const status = document && server.statusOf(document);
  const whileOn = [
    {
      label: '$(versions) Select LLVM Release…',
      detail: status && withoutIcons(releaseOf(status)),
      run: ['mlirGpu.selectRelease'],
    },
    {
      label: '$(chip) Select Target…',
      detail: status && withoutIcons(targetExplanation(status)),
      run: ['mlirGpu.selectTarget'],
    },
    { label: '$(debug-restart) Restart Server', run: ['mlirGpu.restart'] },
  ];
  const choice = await window.showQuickPick(
    [
      ...(server.isEnabled ? whileOn : []),
      { label: '$(gear) Open Settings', run: ['workbench.action.openSettings', 'mlirGpu'] },
      { label: '$(output) Show Log', run: ['mlirGpu.showLog'] },
    ],
    { title: 'MLIR GPU' },
  );
  if (choice) await commands.executeCommand(choice.run[0], ...choice.run.slice(1));
}

function releaseOf({ release, reason }: Status): string {
  return `LLVM ${release}, ${reason}`;
}
