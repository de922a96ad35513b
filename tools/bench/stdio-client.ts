/** An editor's side of the protocol, over a server's stdio. The benchmark and the protocol tests both build on it. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import {
  type ClientCapabilities,
  createMessageConnection,
  type Diagnostic,
  type InitializeResult,
  type Message,
  type MessageConnection,
  type PublishDiagnosticsParams,
  type Range,
  StreamMessageReader,
  StreamMessageWriter,
  type TextDocumentContentChangeEvent,
} from 'vscode-languageserver/node';

export type Command = readonly [program: string, ...args: string[]];

export function range(line: number, from: number, to = from): Range {
  return { start: { line, character: from }, end: { line, character: to } };
}

export class StdioClient {
  readonly child: ChildProcessWithoutNullStreams;
  readonly closed: Promise<[code: number | null, signal: string | null]>;
  /** Every publishDiagnostics so far. */
  published: PublishDiagnosticsParams[] = [];
  initialized?: InitializeResult;
  log = '';
  /** When the last message was encoded and ready to write, by `performance.now()`. */
  sentAt = 0;
  protected readonly connection: MessageConnection;
  private readonly events = new EventEmitter();
  private hasEnded = false;

  constructor([program, ...args]: Command, env = process.env) {
    this.child = spawn(program, args, { env });
    this.child.stderr.on('data', (data) => {
      this.log += data;
    });
    const encode = async (message: Message): Promise<Uint8Array> => {
      const body = Buffer.from(JSON.stringify(message));
      this.sentAt = performance.now();
      return body;
    };
    this.connection = createMessageConnection(
      new StreamMessageReader(this.child.stdout),
      new StreamMessageWriter(this.child.stdin, { contentTypeEncoder: { name: 'application/json', encode } }),
    );
    this.closed = new Promise((resolve) => {
      this.child.on('close', (code, signal) => {
        this.hasEnded = true;
        this.connection.dispose();
        this.wake();
        resolve([code, signal]);
      });
    });
    this.connection.onNotification('textDocument/publishDiagnostics', (params: PublishDiagnosticsParams) => {
      this.published.push(params);
      this.wake();
    });
    this.connection.listen();
  }

  async initialize(capabilities: ClientCapabilities, more = {}): Promise<void> {
    await once(this.child, 'spawn');
    this.initialized = await this.request('initialize', {
      processId: process.pid,
      rootUri: null,
      capabilities,
      ...more,
    });
    await this.connection.sendNotification('initialized', {});
  }

  request<Result>(method: string, ...paramsAndToken: unknown[]): Promise<Result> {
    return this.connection.sendRequest(method, ...paramsAndToken);
  }

  at(feature: string, uri: string, line: number, character: number, more = {}): Promise<unknown> {
    return this.request(`textDocument/${feature}`, { textDocument: { uri }, position: { line, character }, ...more });
  }

  open(uri: string, text: string): Promise<void> {
    const textDocument = { uri, languageId: 'mlir', version: 1, text };
    return this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  change(uri: string, version: number, ...contentChanges: TextDocumentContentChangeEvent[]): Promise<void> {
    const textDocument = { uri, version };
    return this.connection.sendNotification('textDocument/didChange', { textDocument, contentChanges });
  }

  async diagnostics(uri: string, version: number | undefined): Promise<Diagnostic[]> {
    const found = await this.until(() => this.published.find((each) => each.uri === uri && each.version === version));
    return found.diagnostics;
  }

  /** Asks `find` again after each `wake`, until it gives something. */
  protected async until<Found>(find: () => Found | undefined): Promise<Found> {
    for (;;) {
      const found = find();
      if (found) return found;
      if (this.hasEnded) throw new Error('the server ended without answering');
      await once(this.events, 'wake');
    }
  }

  protected wake(): void {
    this.events.emit('wake');
  }
}
