/** Codes are public: add to them, and never rename one. */
import type { ERROR_CODES } from './error-codes';
import type { WARNING_CODES } from './warning-codes';

/** Declared with its check, in `hazards/`. */
export type HazardCode = string & { readonly isHazard: true };

export type DiagnosticCode = keyof typeof ERROR_CODES | keyof typeof WARNING_CODES | HazardCode;
