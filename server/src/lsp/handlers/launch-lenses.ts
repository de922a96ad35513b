import { SHOW_LAUNCHES_COMMAND } from '../../../../shared/messages';
import { kernelRangesInSteps, launchLensAt } from '../../features/navigation/launch-lenses';
import { forEachInSteps } from '../../features/steps';
import { encodeList } from '../wire/encoded-list';
import { type CodeLens, LSPErrorCodes, ResponseError, type VersionedTextDocumentIdentifier } from '../wire/protocol';
import { outputLenses } from './lit-output';
import type { ServeFeature } from './requests';
import { testLensesOf } from './run-test';

export const serveLaunchLenses: ServeFeature = (connection, requests, client) => {
  connection.onCodeLens(
    requests.inSteps(function* (document) {
      const data = { uri: document.uri, version: document.version };
      const lenses: CodeLens[] = [];
      const kernels = yield* kernelRangesInSteps(document.analysis);
      yield* forEachInSteps(kernels, (range) => lenses.push({ range: document.rangeOf(range), data }));
      const all = lenses.concat(testLensesOf(document), outputLenses(requests, document, client));
      return yield* encodeList(all, (lens) => lens);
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
  return { codeLensProvider: { resolveProvider: true } };
};
