import { SHOW_LAUNCHES_COMMAND } from '../../../../shared/messages';
import { kernelRanges, launchLensAt } from '../../features/navigation/launch-lenses';
import { LSPErrorCodes, ResponseError, type VersionedTextDocumentIdentifier } from '../wire/protocol';
import type { ServeFeature } from './requests';

export const serveLaunchLenses: ServeFeature = (connection, requests) => {
  connection.onCodeLens(
    requests.onDocument((document) => {
      const data = { uri: document.uri, version: document.version };
      return kernelRanges(document.analysis).map((range) => ({ range: document.rangeOf(range), data }));
    }),
  );
  connection.onCodeLensResolve(async (lens, token) => {
    const asked: VersionedTextDocumentIdentifier | undefined = lens.data;
    if (!asked) return lens;
    const command = await requests.onDocument((document) => {
      if (document.version !== asked.version) return undefined;
      const { title, launches } = launchLensAt(document.analysis, document.offsetAt(lens.range.start));
      if (launches.length === 0) return { title, command: '' };
      const ranges = launches.map((range) => document.rangeOf(range));
      return { title, command: SHOW_LAUNCHES_COMMAND, arguments: [document.uri, lens.range.start, ranges] };
    })({ textDocument: asked }, token);
    if (!command)
      throw new ResponseError(LSPErrorCodes.ContentModified, 'the document changed after the lens was made');
    return { ...lens, command };
  });
  // An editor that does not know the command sends it here. Announcing it would take it away from the extension.
  connection.onExecuteCommand(({ command }) => {
    if (command === SHOW_LAUNCHES_COMMAND) return null;
    throw new ResponseError(LSPErrorCodes.RequestFailed, `unknown command '${command}'`);
  });
  return { codeLensProvider: { resolveProvider: true } };
};
