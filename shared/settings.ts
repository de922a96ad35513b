/** What the extension and the server agree on. */
export const LANGUAGE_ID = 'mlir';

/** The endings of the files that hold MLIR text. */
export const FILE_EXTENSIONS: readonly string[] = ['.mlir', '.ttir', '.ttgir'];

/** The levels of `--log`, quietest first. */
export const LOG_LEVELS = ['error', 'info', 'verbose'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

/** A project's settings, in a file's folder or above. */
export const CONFIG_FILE_NAME = '.mlir-gpu.json';

/** The editor's settings are named `mlirGpu.KEY`. */
export const SETTINGS_SECTION = 'mlirGpu';

/** The scheme of a compiler's output in VS Code. The query is the URI of its input, whose settings it shares. */
export const OUTPUT_SCHEME = 'mlir-output';
