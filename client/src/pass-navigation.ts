/** The commands that follow a function, an op or a source line through a pass dump. */
import { commands, type Disposable, window } from 'vscode';
import type { Location } from 'vscode-languageclient/node';
import { type Direction, NEXT_CHANGE_REQUEST, OPS_FROM_LINE_REQUEST, TRACE_OP_REQUEST } from '../../shared/messages';
import type { Server } from './server';

const NEEDS_LOCATIONS = 'The dump must be printed with --mlir-print-debuginfo.';

const COMMANDS: readonly [command: string, method: string, ifNone: string, direction?: Direction][] = [
  ['mlirGpu.nextChange', NEXT_CHANGE_REQUEST, 'No later pass changed this function.', 'next'],
  ['mlirGpu.previousChange', NEXT_CHANGE_REQUEST, 'No earlier pass changed this function.', 'previous'],
  ['mlirGpu.opInLaterPass', TRACE_OP_REQUEST, `No later op has this op's location. ${NEEDS_LOCATIONS}`, 'next'],
  ['mlirGpu.opInEarlierPass', TRACE_OP_REQUEST, `No earlier op has this op's location. ${NEEDS_LOCATIONS}`, 'previous'],
  ['mlirGpu.opsFromLine', OPS_FROM_LINE_REQUEST, `No op in an open MLIR file comes from this line. ${NEEDS_LOCATIONS}`],
];

export function registerPassNavigation(server: Server): Disposable[] {
  return COMMANDS.map(([command, method, ifNone, direction]) =>
    commands.registerCommand(command, async () => {
      // A source line may be in any language.
      const editor = window.activeTextEditor;
      if (!editor) throw new Error('Open a file first.');
      const { document, selection } = editor;
      const client = await server.ready();
      const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
      const found = (await client.sendRequest<Location[] | null>(method, { ...params, direction })) ?? [];
      if (found.length === 0) return void window.showInformationMessage(ifNone);
      const locations = found.map((location) => client.protocol2CodeConverter.asLocation(location));
      await commands.executeCommand('editor.action.goToLocations', document.uri, selection.active, locations, 'peek');
    }),
  );
}
