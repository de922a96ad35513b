import { commands, type Disposable } from 'vscode';
import type { LanguageClient, Position, Range } from 'vscode-languageclient/node';
import { SHOW_LAUNCHES_COMMAND } from '../../shared/launches';

/** VS Code's list of references takes its own classes, which a server cannot send. */
export function registerShowLaunches({ protocol2CodeConverter: convert }: LanguageClient): Disposable {
  return commands.registerCommand(SHOW_LAUNCHES_COMMAND, (uri: string, position: Position, ranges: Range[]) =>
    commands.executeCommand(
      'editor.action.showReferences',
      convert.asUri(uri),
      convert.asPosition(position),
      ranges.map((range) => convert.asLocation({ uri, range })),
    ),
  );
}
