/** Control characters but tab, line and paragraph separators, and the marks that reorder text. */
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line that cannot move a terminal's cursor or change its colours. Offsets into the text stay right. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '\uFFFD');
}

/** At most `most` UTF-16 units, ending in an ellipsis where the text is longer. */
export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}\u2026` : text;
}
