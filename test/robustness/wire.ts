/** A client that can send any bytes, and fails on any byte of output that is not part of a message. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { PROGRAM } from '../support/program';

export function frame(message) {
  const body = typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message });
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
}

export class Wire {
  readonly child;
  readonly messages = [];
  log = '';
  private readonly closed;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private unread = Buffer.alloc(0);
  private hasEnded = false;
  private lastId = 0;

  constructor(args = [], nodeArgs = []) {
    this.child = spawn(process.execPath, [...nodeArgs, PROGRAM, ...args]);
    this.child.stdin.on('error', () => undefined);
    this.child.stdout.on('data', (data) => this.read(data));
    this.child.stderr.on('data', (data) => {
      this.log += data;
      this.events.emit('wake');
    });
    this.closed = once(this.child, 'close').finally(() => {
      this.hasEnded = true;
      this.events.emit('wake');
    });
  }

  /** In one write. */
  send(...messages) {
    this.child.stdin.write(messages.map(frame).join(''));
  }

  notify(method, params?) {
    this.send({ method, params });
  }

  /** The whole response. `followers` are written with the request. */
  request(method, params?, followers = (_id) => []) {
    const id = ++this.lastId;
    this.send({ id, method, params }, ...followers(id));
    return this.response(id);
  }

  response(id) {
    return this.take((message) => message.id === id && !message.method);
  }

  /** Removes the first message that fits, once there is one. */
  take(fits) {
    return this.until(() => {
      const index = this.messages.findIndex(fits);
      return index >= 0 && this.messages.splice(index, 1)[0];
    });
  }

  async until(find) {
    for (;;) {
      const found = find();
      if (found) return found;
      assert.ok(!this.hasEnded, `the server ended without answering\n${this.log}`);
      await once(this.events, 'wake');
    }
  }

  /** Fails if the server has crashed or logged a bug of its own. */
  async exitCode() {
    const [code] = await this.closed;
    assert.equal(this.unread.toString(), '');
    assert.doesNotMatch(this.log, /internal error|^\s+at /m);
    assert.deepEqual(
      this.messages.filter(({ method }) => method === 'window/logMessage'),
      [],
    );
    return code;
  }

  private read(data) {
    this.unread = Buffer.concat([this.unread, data]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.unread.toString('latin1', 0, 40));
      const end = header && header[0].length + Number(header[1]);
      if (!header || this.unread.length < end) break;
      this.messages.push(JSON.parse(this.unread.toString('utf8', header[0].length, end)));
      this.unread = this.unread.subarray(end);
    }
    this.events.emit('wake');
  }
}
