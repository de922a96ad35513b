/** Standard input and output. Only well-formed messages are passed on, and the end of the input reads as `exit`. */

import { setImmediate } from 'node:timers/promises';
import { printable } from '../../text/printable';
import { FaultReportingWriter } from './containment';
import { MESSAGE_ENCODER } from './encoded-list';
import type { Log } from './log';
import { faultInParams, isRequestId } from './params';
import {
  AbstractMessageReader,
  type DataCallback,
  type Disposable,
  ErrorCodes,
  Message,
  type NotificationMessage,
  type ResponseMessage,
  StreamMessageReader,
} from './protocol';

const EXIT: NotificationMessage = { jsonrpc: '2.0', method: 'exit' };

export class Transport extends AbstractMessageReader {
  readonly writer = new FaultReportingWriter(process.stdout, { contentTypeEncoder: MESSAGE_ENCODER });
  private received = 0;

  constructor(private readonly log: Log) {
    super();
    this.writer.onError(([error]) => this.giveUp(`cannot write to the client: ${error.message}`));
    // A client that has closed the log still wants its answers.
    process.stderr.on('error', () => undefined);
  }

  listen(deliver: DataCallback): Disposable {
    const reader = new StreamMessageReader(process.stdin);
    reader.onError((error) => {
      this.received++;
      if (error instanceof SyntaxError) void this.refuse(null, ErrorCodes.ParseError, `invalid JSON: ${error.message}`);
      // After a bad header, nothing says where the next message starts.
      else this.giveUp(`cannot read from the client: ${error.message}`);
    });
    process.stdin.on('end', () => void this.drained().then(() => deliver(EXIT)));
    return reader.listen((message) => {
      this.received++;
      if (this.admits(message)) deliver(message);
    });
  }

  refuse(id: ResponseMessage['id'], code: number, message: string): Promise<void> {
    this.log('info', printable(`refused a message: ${message}`));
    const response: ResponseMessage = { jsonrpc: '2.0', id, error: { code, message } };
    return this.writer.write(response);
  }

  private admits(message: Message): boolean {
    if (Message.isRequest(message) || Message.isResponse(message)) return true;
    if (Message.isNotification(message)) {
      const fault = faultInParams(message.method, message.params);
      if (fault) this.log('error', `ignored ${message.method}: ${fault}`);
      return !fault;
    }
    const id = (message as Partial<ResponseMessage> | null)?.id;
    const cause = 'it is not a request, a response or a notification';
    void this.refuse(isRequestId(id) ? id : null, ErrorCodes.InvalidRequest, cause);
    return false;
  }

  /** The reader hands over one buffered message per turn of the event loop. */
  private async drained(): Promise<void> {
    for (let seen = -1; seen !== this.received; ) {
      seen = this.received;
      await setImmediate();
      await setImmediate();
    }
  }

  private giveUp(cause: string): never {
    this.log('error', printable(cause));
    process.exit(1);
  }
}
