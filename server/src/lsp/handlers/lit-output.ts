/** Shows a lit test's output, and updates its CHECK lines from it. */

import {
  OUTPUT_REQUEST,
  type Output,
  type OutputParams,
  SHOW_OUTPUT_COMMAND,
  UPDATE_CHECKS_COMMAND,
  type UpdateChecksParams,
  type UpdatedChecks,
} from '../../../../shared/messages';
import { runCommandsIn } from '../../lit/run-lines';
import { Unrunnable } from '../../project/lit/plan';
import { commandOn, outputText, runsOptimizer, type Toolchain } from '../../project/lit/show';
import { checkersIn, updateChecks } from '../../project/lit/update';
import { printable } from '../../text/printable';
import { faultInParams } from '../wire/params';
import {
  type CancellationToken,
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type CodeLens,
  type Command,
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
} from '../wire/protocol';
import type { Document } from '../workspace/document';
import { pathOf } from '../workspace/workspace-folders';
import { workspaceEditsFor } from './conversions';
import type { Requests, ServeFeature } from './requests';

const UPDATE_TITLE = 'Update the CHECK lines';

export const serveOutput: ServeFeature = (connection, requests) => {
  connection.onRequest(OUTPUT_REQUEST, (params: OutputParams, token: CancellationToken): Promise<Output> => {
    const { uri } = params.textDocument;
    return withTools(requests, uri, token, 'show the output', async ({ analysis }, toolchain) => ({
      text: await outputText(analysis, pathOf(uri), params, toolchain),
    }));
  });
  return {};
};

export const serveUpdateChecks: ServeFeature = (connection, requests, { workspace }) => {
  const workspaceEdit = workspaceEditsFor(workspace);
  requests.commands.set(UPDATE_CHECKS_COMMAND, async (params, token): Promise<UpdatedChecks> => {
    const fault = faultInParams(UPDATE_CHECKS_COMMAND, params);
    if (fault) throw new ResponseError(ErrorCodes.InvalidParams, fault);
    const { uri, line } = params as UpdateChecksParams;
    return withTools(requests, uri, token, 'update the CHECK lines', async (document, toolchain) => {
      if (!workspace?.applyEdit) throw new Unrunnable('the editor takes no edits from the server');
      const { version } = document;
      const edits = await updateChecks(document.analysis, pathOf(uri), line ?? undefined, toolchain);
      if (requests.workspace.documents.get(uri) !== document || document.version !== version)
        throw new Unrunnable('the text changed while the compiler ran');
      if (edits.length === 0 || token.isCancellationRequested) return { changed: false };
      const edit = workspaceEdit(document, edits);
      const { applied, failureReason } = await connection.workspace.applyEdit({ label: UPDATE_TITLE, edit });
      if (!applied) throw new Unrunnable(failureReason ?? 'the editor refused the edit');
      return { changed: true };
    });
  });
  return {};
};

/** On each RUN command. Showing the output is the editor's work, so it is offered to one that lists that command. */
export function outputLenses({ workspace }: Requests, document: Document, client: ClientCapabilities): CodeLens[] {
  const canShow = client.experimental?.commands?.includes?.(SHOW_OUTPUT_COMMAND) === true;
  const { uri } = document;
  const commands = workspace.configuration.toolsOf(uri).length > 0 ? runCommandsIn(document.analysis.buffer) : [];
  const checked = new Set(checkersIn(commands).map(({ command }) => command));
  return commands.flatMap((command) => {
    const range = document.rangeOf({ start: command.start, end: command.start });
    const { line } = range.start;
    const show = (title: string, more?: Partial<OutputParams>): Command => ({
      title,
      command: SHOW_OUTPUT_COMMAND,
      arguments: [{ textDocument: { uri }, line, ...more }],
    });
    return [
      ...(canShow && (checked.has(command) || runsOptimizer(command)) ? [show('Show the output')] : []),
      ...(canShow && runsOptimizer(command) ? [show('Dump all passes', { dumpsPasses: true })] : []),
      ...(checked.has(command) ? [update(UPDATE_TITLE, { uri, line })] : []),
    ].map((each) => ({ range, command: each }));
  });
}

/** Offered in a comment, where CHECK lines are, so that code gets no light bulb. */
export function updateActions({ workspace }: Requests, document: Document, offset: number): CodeAction[] {
  const { uri, analysis } = document;
  const line = analysis.buffer.lineAt(offset);
  if (!analysis.buffer.lineText(line).includes('//') || workspace.configuration.toolsOf(uri).length === 0) return [];
  const commands = runCommandsIn(analysis.buffer);
  if (checkersIn(commands).length === 0) return [];
  const isWhole = analysis.chunks.length === 1 || commandOn(analysis, commands, line);
  const title = isWhole ? UPDATE_TITLE : `${UPDATE_TITLE} of this chunk`;
  return [{ title, kind: CodeActionKind.RefactorRewrite, command: update(title, { uri, line }) }];
}

const update = (title: string, params: UpdateChecksParams): Command => ({
  title,
  command: UPDATE_CHECKS_COMMAND,
  arguments: [params],
});

/** Calls `use` with an analysed document, and words its refusal for the user. */
async function withTools<Result>(
  requests: Requests,
  uri: string,
  token: CancellationToken,
  purpose: string,
  use: (document: Document, toolchain: Toolchain) => Promise<Result>,
): Promise<Result> {
  const { configuration } = requests.workspace;
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  try {
    const tools = await configuration.askForTools(uri);
    const toolchain = { tools, compiler: configuration.compilerOf(uri), signal: controller.signal };
    const result = await requests.onDocument((document) => use(document, toolchain))({ textDocument: { uri } }, token);
    if (result === null) throw new Unrunnable('the file is not open');
    if (!token.isCancellationRequested) return result;
  } catch (error) {
    if (!(error instanceof Unrunnable)) throw error;
    if (!token.isCancellationRequested)
      throw new ResponseError(LSPErrorCodes.RequestFailed, printable(`Cannot ${purpose}: ${error.message}`));
  }
  throw new ResponseError(LSPErrorCodes.RequestCancelled, 'cancelled');
}
