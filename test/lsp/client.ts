/** An editor's side of the protocol, over the built server's stdio. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { PROGRAM } from '../support/program';

export const FULL_CAPABILITIES = {
  window: { workDoneProgress: true },
  textDocument: {
    hover: { contentFormat: ['markdown', 'plaintext'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

export const range = (line, from, to = from) => ({ start: { line, character: from }, end: { line, character: to } });

export class Client {
  /** Every publishDiagnostics so far. */
  published = [];
  log = '';
  private readonly events = new EventEmitter();

  static async start(capabilities = FULL_CAPABILITIES, args = []) {
    const client = new Client(args);
    client.initialized = await client.request('initialize', { processId: process.pid, rootUri: null, capabilities });
    client.connection.sendNotification('initialized', {});
    return client;
  }

  constructor(args) {
    this.child = spawn(process.execPath, [PROGRAM, ...args]);
    this.closed = once(this.child, 'close');
    this.child.stderr.on('data', (data) => {
      this.log += data;
    });
    this.connection = createMessageConnection(
      new StreamMessageReader(this.child.stdout),
      new StreamMessageWriter(this.child.stdin),
    );
    this.connection.onNotification('textDocument/publishDiagnostics', (params) => {
      this.published.push(params);
      this.events.emit('published');
    });
    this.connection.onRequest('window/workDoneProgress/create', () => null);
    this.connection.listen();
  }

  request(method, ...paramsAndToken) {
    return this.connection.sendRequest(method, ...paramsAndToken);
  }

  at(feature, uri, line, character, more = {}) {
    return this.request(`textDocument/${feature}`, { textDocument: { uri }, position: { line, character }, ...more });
  }

  open(uri, text) {
    const textDocument = { uri, languageId: 'mlir', version: 1, text };
    this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  change(uri, version, ...contentChanges) {
    this.connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  }

  close(uri) {
    this.connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
  }

  /** Writes notifications in one piece, as they queue up while a server is busy. */
  burst(method, paramsList) {
    const bodies = paramsList.map((params) => JSON.stringify({ jsonrpc: '2.0', method, params }));
    this.child.stdin.write(bodies.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join(''));
  }

  async diagnostics(uri, version) {
    for (;;) {
      const found = this.published.find((each) => each.uri === uri && each.version === version);
      if (found) return found.diagnostics;
      await once(this.events, 'published');
    }
  }

  /** Ends the session in order, and fails if the server has logged a bug of its own. */
  async stop() {
    await this.request('shutdown');
    await this.connection.sendNotification('exit');
    assert.deepEqual(await this.closed, [0, null]);
    this.connection.dispose();
    assert.doesNotMatch(this.log, /\[error\]/);
  }
}
