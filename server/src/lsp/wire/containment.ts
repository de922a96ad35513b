/** Logs our own bugs wherever they surface in the server, and keeps it running. */

import { onFault, reportFault } from '../../ir/faults';
import { ALREADY_LOGGED } from '../handlers/requests';
import type { Log } from './log';
import { type Connection, ErrorCodes, Message, type MessageWriter } from './protocol';

export function containFaults(connection: Connection, writer: MessageWriter, log: Log): void {
  onFault((message) => log('error', message));
  // From a timer, an event or a promise that nothing waits for.
  process.on('uncaughtException', (error) => reportFault('between messages', error));
  // The connection catches what handlers throw. It tells its console of a notification's, and answers a request's.
  connection.console.error = (message) => reportFault('in a message', message);
  const write = writer.write.bind(writer);
  writer.write = (message) => {
    const error = Message.isResponse(message) ? message.error : undefined;
    if (error?.code === ErrorCodes.InternalError && error.message !== ALREADY_LOGGED) {
      reportFault('in a request', error.message);
    }
    return write(message);
  };
}
