import { commands, type Disposable } from 'vscode';
import type { Position, Range } from 'vscode-languageclient/node';
import { SHOW_LAUNCHES_COMMAND } from '../../shared/launches';
import type { Server } from './server';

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
