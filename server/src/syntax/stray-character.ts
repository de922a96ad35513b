/** Names the characters that come with pasted text and are hard to see. */

const HINTS: readonly (readonly [pattern: RegExp, hint: string])[] = [
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it starts a colour code
  [/^\x1b$/, 'starts a terminal colour code. Save the output without colours.'],
  [/^\p{Z}$/u, 'looks like a space, but is not one to MLIR. Replace it with a plain space.'],
  [/^[\p{Cc}\p{Cf}]$/u, 'is invisible. Delete it.'],
  [/^[\u201c\u201d]$/, 'is a typographic quote. Write a plain ".'],
];

/** Undefined for an error token that speaks for itself. */
export function strayCharacterHint(token: string): string | undefined {
  const hint = HINTS.find(([pattern]) => pattern.test(token))?.[1];
  return hint && `U+${token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')} ${hint}`;
}
