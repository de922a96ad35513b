/** What the extension and the server agree on. */
export const LANGUAGE_ID = 'mlir';

/** The endings of the files that hold MLIR text. */
export const FILE_EXTENSIONS: readonly string[] = ['.mlir', '.ttir', '.ttgir'];

/** The levels of `--log`, quietest first. */
export const LOG_LEVELS = ['error', 'info', 'verbose'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];
