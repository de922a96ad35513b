/** Answers requests from an up-to-date analysis, and keeps a bug in one from costing more than that request. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { reportFault } from '../../ir/faults';
import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  ErrorCodes,
  LSPErrorCodes,
  type Range,
  ResponseError,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from '../wire/protocol';
import type { Document } from '../workspace/document';
import type { Workspace } from '../workspace/workspace';

export const ALREADY_LOGGED = 'internal error; the log of mlir-gpu-lsp has the details';

type Handler<Params, Result> = (params: Params, token: CancellationToken) => Promise<Result | null>;

export class Requests {
  /** What `workspace/executeCommand` runs, by name. Each is given the first argument, unchecked. */
  readonly commands = new Map<string, Handler<unknown, unknown>>();

  constructor(readonly workspace: Workspace) {}

  /** A request about a whole document. One that had to wait is answered for the newest version. */
  onDocument<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    answer: (document: Document, params: Params) => Result | undefined,
  ): Handler<Params, Result> {
    return async (params, token) => {
      const document = this.workspace.documents.get(params.textDocument.uri);
      return document ? this.whenReady(document, token, () => answer(document, params)) : null;
    };
  }

  /** A request about a position, which means nothing once the text has changed. */
  atPosition<Params extends TextDocumentPositionParams, Result>(
    answer: (document: Document, offset: number, params: Params) => Result | undefined,
  ): Handler<Params, Result> {
    return this.onSameText((document, params: Params) => answer(document, document.offsetAt(params.position), params));
  }

  /** The same for a range. */
  inRange<Params extends { textDocument: TextDocumentIdentifier; range: Range }, Result>(
    answer: (document: Document, range: OffsetRange, params: Params) => Result | undefined,
  ): Handler<Params, Result> {
    return this.onSameText((document, params: Params) => {
      const [start, end] = document.offsetsOf(params.range);
      return answer(document, { start, end }, params);
    });
  }

  /** A request about every open document. */
  onWorkspace<Params, Result>(answer: (document: Document, params: Params) => Result[]): Handler<Params, Result[]> {
    return async (params, token) => {
      const documents = this.workspace.documents.all();
      const answers = documents.map((document) => this.whenReady(document, token, () => answer(document, params)));
      return (await Promise.all(answers)).flatMap((results) => results ?? []);
    };
  }

  /** A request whose answer, such as a list of edits, fits only the text that was asked about. */
  onSameText<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    answer: (document: Document, params: Params) => Result | undefined,
  ): Handler<Params, Result> {
    return (params, token) => {
      const askedVersion = this.workspace.documents.get(params.textDocument.uri)?.version;
      return this.onDocument((document) => {
        if (document.version !== askedVersion) {
          throw new ResponseError(LSPErrorCodes.ContentModified, 'the document changed during the request');
        }
        return answer(document, params);
      })(params, token);
    };
  }

  private async whenReady<Result>(
    document: Document,
    token: CancellationToken,
    answer: () => Result | undefined,
  ): Promise<Result | null> {
    // No edit can come between this and the answer: messages are handled in later turns of the event loop.
    const isReady = await this.workspace.scheduler.ready(document, token);
    if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'cancelled');
    try {
      return isReady ? (answer() ?? null) : null;
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      reportFault(`in a request about ${document.uri}`, error);
      throw new ResponseError(ErrorCodes.InternalError, ALREADY_LOGGED);
    }
  }
}

/** Connects a feature to its requests, in the form that the client can show, and gives what to announce. */
export type ServeFeature = (
  connection: Connection,
  requests: Requests,
  client: ClientCapabilities,
) => ServerCapabilities;
