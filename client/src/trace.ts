import { LogLevel, type LogOutputChannel, workspace } from 'vscode';

const SETTING = 'mlirGpu.trace.server';

/** The language client traces only into a channel at the level Trace. This view of the log lets the setting decide. */
export function traceChannel(log: LogOutputChannel): LogOutputChannel {
  const level = (): LogLevel => (workspace.getConfiguration().get(SETTING) === 'off' ? LogLevel.Info : LogLevel.Trace);
  return {
    ...log,
    get logLevel(): LogLevel {
      return level();
    },
    onDidChangeLogLevel: (listener) =>
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SETTING) && listener(level())),
    trace: (message, ...rest) => log.info(message, ...rest),
  };
}
