import { check } from './check';

/** `check` for the ops of one function. */
export const checkBody = (parameters, body) => check(`func.func @f(${parameters}) {${body}\n  return\n}`);
