/** The language server: its connection, life cycle and log. */
import { createConnection, Message, TextDocumentSyncKind } from 'vscode-languageserver/node';
import type { LogLevel } from '../../../shared/settings';
import { onFault } from '../ir/faults';
import type { Settings } from '../project/settings';
import { serveBytecode } from './bytecode';
import { serveFeatures } from './features';
import { logUpTo } from './log';
import { Requests } from './requests';
import { Workspace } from './workspace';

export interface ServerOptions {
  readonly settings: Settings;
  readonly log: LogLevel;
  readonly version: string;
}

export function serve({ settings, log: mostDetailed, version }: ServerOptions): void {
  const log = logUpTo(mostDetailed);
  const connection = createConnection(process.stdin, process.stdout, {
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isRequest(message) || Message.isNotification(message)) log('verbose', `received ${message.method}`);
        workspace.scheduler.noteMessage();
        return next(message);
      },
    },
  });
  const workspace = new Workspace(connection, settings, log);
  onFault((message) => log('error', message));
  serveBytecode(connection, workspace.configuration);

  connection.onInitialize((params) => {
    log('info', `mlir-gpu-lsp ${version}`);
    workspace.configuration.initialize(params);
    workspace.folders.initialize(connection, params);
    return {
      serverInfo: { name: 'mlir-gpu-lsp', version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        ...serveFeatures(connection, new Requests(workspace), params.capabilities),
      },
    };
  });
  connection.listen();
}
