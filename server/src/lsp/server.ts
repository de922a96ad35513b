/** The language server: its connection, life cycle and log. */
import { createConnection, Message, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { LOG_LEVELS, type LogLevel } from '../../../shared/settings';
import { onFault } from '../ir/faults';
import { serveFeatures } from './features';
import { Requests } from './requests';
import { Workspace } from './workspace';

export interface ServerOptions {
  readonly release: number | undefined;
  readonly log: LogLevel;
  readonly version: string;
}

export function serve({ release, log: mostDetailed, version }: ServerOptions): void {
  const log = (level: LogLevel, message: string): void => {
    if (LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(mostDetailed)) process.stderr.write(`[${level}] ${message}\n`);
  };
  const connection = createConnection(process.stdin, process.stdout, {
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isRequest(message) || Message.isNotification(message)) log('verbose', `received ${message.method}`);
        workspace.scheduler.noteMessage();
        return next(message);
      },
    },
  });
  const workspace = new Workspace(connection, release);
  onFault((message) => log('error', message));

  connection.onInitialize(({ capabilities }) => {
    log('info', `mlir-gpu-lsp ${version} for LLVM ${release}`);
    return {
      serverInfo: { name: 'mlir-gpu-lsp', version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        ...serveFeatures(connection, new Requests(workspace), capabilities),
      },
    };
  });
  connection.listen();
}
