/** The command that runs a lit test, and the code lenses that offer it. */
import { readFile, stat } from 'node:fs/promises';
import { RUN_TEST_COMMAND, type RunTestParams, type TestResult } from '../../../../shared/messages';
import { Analysis } from '../../document/analysis';
import { runCommandsIn } from '../../lit/run-lines';
import { causeOf } from '../../project/file-errors';
import { runTest } from '../../project/lit/run-test';
import { type LitTest, litTestOf, runsByChunk } from '../../project/lit/test';
import { printable } from '../../text/printable';
import { faultInParams } from '../wire/params';
import {
  type CodeLens,
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
} from '../wire/protocol';
import type { Document } from '../workspace/document';
import { pathOf } from '../workspace/workspace-folders';
import type { ServeFeature } from './requests';

export const serveRunTest: ServeFeature = (connection, requests) => {
  const { workspace } = requests;
  /** By document and line. A new run replaces the one under way, whose verdict would come late. */
  const running = new Map<string, AbortController>();

  requests.commands.set(RUN_TEST_COMMAND, async (params, token): Promise<TestResult> => {
    const fault = faultInParams(RUN_TEST_COMMAND, params);
    if (fault) throw new ResponseError(ErrorCodes.InvalidParams, fault);
    const { uri, line: asked, showsMessage } = params as RunTestParams;
    const line = asked ?? undefined;
    const key = `${line} ${uri}`;
    const controller = new AbortController();
    running.get(key)?.abort();
    running.set(key, controller);
    token.onCancellationRequested(() => controller.abort());
    try {
      const open = await requests.onDocument((document) => ({
        document,
        version: document.version,
        test: litTestOf(document.analysis, pathOf(uri), line),
      }))({ textDocument: { uri } }, token);
      const test = open?.test ?? (await testOnDisk(uri, line));
      const result = await runTest(test, await workspace.configuration.askForTools(uri), controller.signal);
      if (controller.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'cancelled');
      // After an edit the lines of the failures are no longer the document's.
      if (open && workspace.documents.get(uri) === open.document && open.document.version === open.version) {
        workspace.testFailures.record(open.document, result.failures ?? [], test.isOneChunk ? line : undefined);
        workspace.scheduler.schedule(open.document);
      }
      if (showsMessage) void connection.sendNotification(ShowMessageNotification.type, messageOf(result));
      return result;
    } finally {
      if (running.get(key) === controller) running.delete(key);
    }
  });
  return {};
};

/** One lens for the file, and one for each chunk that can be run alone. */
export function testLensesOf(document: Document): CodeLens[] {
  const { uri, analysis } = document;
  const commands = runCommandsIn(analysis.buffer);
  if (commands.length === 0) return [];
  const lens = (title: string, offset: number, isChunk: boolean): CodeLens => {
    const { line } = document.positionAt(offset);
    const params: RunTestParams = { uri, line: isChunk ? line : undefined, showsMessage: true };
    return { range: document.getLineRange(line), command: { title, command: RUN_TEST_COMMAND, arguments: [params] } };
  };
  const chunks = analysis.chunks.length > 1 && runsByChunk(commands) ? analysis.chunks : [];
  return [lens('Run test', commands[0].start, false), ...chunks.map(({ start }) => lens('Run chunk', start, true))];
}

async function testOnDisk(uri: string, line: number | undefined): Promise<LitTest> {
  const path = pathOf(uri);
  try {
    if (path === undefined || !(await stat(path)).isFile()) throw new Error('it is neither open nor a file');
    return litTestOf(new Analysis(new TextDecoder().decode(await readFile(path))).finish(), path, line);
  } catch (error) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, printable(`Cannot run ${path ?? uri}: ${causeOf(error)}`));
  }
}

function messageOf({ passed, skipped, output, failures = [] }: TestResult): { type: MessageType; message: string } {
  if (passed) return { type: MessageType.Info, message: 'The test passed.' };
  const text = skipped ? output : `The test failed at line ${failures[0].line + 1}: ${failures[0].message}`;
  // VS Code makes a link of `[text](target)` in a message.
  const message = printable(text.split('\n', 2).join(' ')).replaceAll('](', '] (');
  return { type: skipped ? MessageType.Warning : MessageType.Error, message };
}
