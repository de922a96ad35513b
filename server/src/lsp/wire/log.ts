import { LOG_LEVELS, type LogLevel } from '../../../../shared/settings';
import { printable } from '../../text/printable';

export type Log = (level: LogLevel, message: string) => void;

export function logUpTo(mostDetailed: LogLevel): Log {
  return (level, message) => {
    if (LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(mostDetailed))
      process.stderr.write(`[${level}] ${message.split('\n').map(printable).join('\n')}\n`);
  };
}
