export const ExitCode = {
  clean: 0,
  errorsFound: 1,
  /** A wrong call, or an input that could not be checked. */
  failure: 2,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];
