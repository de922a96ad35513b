/** A client of the built server, with what only tests need. */
import assert from 'node:assert/strict';
import { StdioClient } from '../../tools/bench/stdio-client';
import { FAULT, PROGRAM } from '../support/program';

export { range } from '../../tools/bench/stdio-client';

export const FULL_CAPABILITIES = {
  window: { workDoneProgress: true },
  textDocument: {
    hover: { contentFormat: ['markdown', 'plaintext'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

const clients = new Set<Client>();

// A root hook, so that a logged bug fails the run even where a test never stops its server.
globalThis.afterEach?.(() => {
  for (const { log } of clients) assert.doesNotMatch(log, FAULT);
});

export class Client extends StdioClient {
  /** The tokens that the server has asked for, and every `$/progress` so far. */
  progressTokens = [];
  progress = [];

  constructor(command, env?) {
    super(command, env);
    clients.add(this);
  }

  static async start(capabilities = FULL_CAPABILITIES, args = [], nodeArgs = []) {
    const client = new Client([process.execPath, ...nodeArgs, PROGRAM, ...args]);
    client.connection.onRequest('window/workDoneProgress/create', ({ token }) => {
      client.progressTokens.push(token);
      return null;
    });
    client.connection.onUnhandledProgress((params) => {
      client.progress.push(params);
      client.wake();
    });
    await client.initialize(capabilities);
    return client;
  }

  close(uri) {
    this.connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
  }

  /** Writes notifications in one piece, as they queue up while a server is busy. */
  burst(method, paramsList) {
    const bodies = paramsList.map((params) => JSON.stringify({ jsonrpc: '2.0', method, params }));
    this.child.stdin.write(bodies.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join(''));
  }

  progressEnded() {
    return this.until(() => this.progress.find(({ value }) => value.kind === 'end'));
  }

  /** Ends the session in order, and fails if the server has logged a bug of its own. */
  async stop() {
    await this.request('shutdown');
    await this.connection.sendNotification('exit');
    assert.deepEqual(await this.closed, [0, null]);
    assert.doesNotMatch(this.log, /\[error\]/);
  }
}
