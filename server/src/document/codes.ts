/** Every diagnostic code, wherever it is declared. */
import { HAZARDS } from '../hazards/all';
import type { CodeDeclaration } from '../ir/code-declaration';
import { ERROR_CODES } from '../ir/error-codes';
import { WARNING_CODES } from '../ir/warning-codes';
import { nearest } from '../text/nearest';
import { shorten } from '../text/printable';

type Codes = Readonly<Record<string, CodeDeclaration>>;

export const CODE_GROUPS: Readonly<Record<string, Codes>> = {
  'GPU hazards': Object.fromEntries(HAZARDS.map((hazard) => [hazard.code, { severity: 'warning', ...hazard }])),
  'Other warnings': WARNING_CODES,
  Errors: ERROR_CODES,
};

export const CODES: ReadonlyMap<string, CodeDeclaration> = new Map(Object.values(CODE_GROUPS).flatMap(Object.entries));

const LONGEST_QUOTE = 60;

/** What is wrong with a code that a user wrote. */
export function codeFault(code: string): string | undefined {
  if (CODES.has(code)) return undefined;
  const codes = [...CODES.keys()];
  const word = code.toLowerCase();
  const meant =
    nearest(word, codes, Math.min(4, Math.ceil(word.length / 4))) ??
    codes.find((each) => word.length > 3 && each.includes(word));
  const help = meant ? `did you mean '${CODES.has(word) ? word : meant}'?` : "'mlir-gpu-lsp explain' lists the codes";
  return `unknown code '${shorten(code, LONGEST_QUOTE)}'; ${help}`;
}
