/** An item's text, cut as coarsely as layout needs. Blanks and comments lie between the tokens. */

export interface LayoutToken {
  readonly text: string;
  /** Absolute. */
  readonly start: number;
  /** It is in a `<...>` that a dialect reads, where we cannot tell what a blank means. */
  readonly isInBody: boolean;
}

const TOKEN = /\/\/[^\r\n]*|@?"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|[%#!^][\w$.-]+|@?[\w$.]+|->|::|[<>=]=|=>|[^ \t\r\n]/g;
const BODY_PART = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|->|[<>()[\]{}]/g;
const BUILTIN_KEYWORD =
  /^(?:\w*x)?(?:memref|tensor|vector|tuple|complex|dense|sparse|array|strided|affine_map|affine_set)$/;

/** `!dialect.type<...>` is one token, since its blanks are part of what an unknown type or attribute is. */
export function tokensOf(text: string, base: number): LayoutToken[] {
  const tokens: LayoutToken[] = [];
  let bodyEnd = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: spelling, index } = match;
    if (spelling.startsWith('//')) continue;
    if ((spelling[0] === '#' || spelling[0] === '!') && text[TOKEN.lastIndex] === '<') {
      TOKEN.lastIndex = endOfBody(text, TOKEN.lastIndex);
    }
    const isInBody = index < bodyEnd;
    if (!isInBody && spelling === '<' && text[index + 1] !== '{' && !BUILTIN_KEYWORD.test(tokens.at(-1)?.text ?? '')) {
      bodyEnd = endOfBody(text, index);
    }
    tokens.push({ text: text.slice(index, TOKEN.lastIndex), start: base + index, isInBody });
  }
  return tokens;
}

/** After the `>` that matches the `<` at `start`; with none, the end of the text. */
function endOfBody(text: string, start: number): number {
  const open: string[] = [];
  BODY_PART.lastIndex = start;
  for (let match = BODY_PART.exec(text); match; match = BODY_PART.exec(text)) {
    const [part] = match;
    if ('<([{'.includes(part)) open.push(part);
    else if (part === '>' ? open.at(-1) === '<' : ')]}'.includes(part)) open.pop();
    if (open.length === 0) return BODY_PART.lastIndex;
  }
  return text.length;
}
