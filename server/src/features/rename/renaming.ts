/** What each kind of name gives to a rename. */
import type { OffsetRange } from '../../analysis/diagnostic';
import type { Anchor } from '../../ir/problem';
import type { TextBuffer } from '../../text/text-buffer';

/** Why a rename cannot be done, in words for the user. */
export class Refusal extends Error {}

export interface Renaming {
  /** Everywhere that the name is written. */
  readonly places: readonly OffsetRange[];
  /** Throws a `Refusal` unless the name, spelt with its sigil, is free. */
  checkFree(spelling: string): void;
}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

export const lineOf = (buffer: TextBuffer, { focusStart }: Anchor): string =>
  `line ${buffer.positionAt(focusStart).line + 1}`;

export function refuseAmbiguous(buffer: TextBuffer, name: string, first: Anchor, second: Anchor): never {
  const lines = `${lineOf(buffer, first)} and on ${lineOf(buffer, second)}`;
  return refuse(`'${name}' is defined on ${lines}, so it is not clear which one its uses mean`);
}

export function refuseTaken(buffer: TextBuffer, name: string, definition: Anchor): never {
  return refuse(`'${name}' is already defined on ${lineOf(buffer, definition)}`);
}

export function refuseCapture(buffer: TextBuffer, name: string, use: Anchor): never {
  return refuse(`'${name}' is used on ${lineOf(buffer, use)}, and would change its meaning there`);
}
