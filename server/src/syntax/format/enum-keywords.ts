/** Enums, whose values are held as keywords. A bit enum's are joined with `|`, in one canonical spelling. */
import type { EnumSpec } from '../../ods/schema';
import { nearest } from '../../text/nearest';
import type { Parser } from '../parser';

export const keywordsOf = (spec: EnumSpec): string[] => spec.cases.map(({ keyword }) => keyword);

/** The number of a keyword, or of several in a bit enum. Undefined if one is not a case. */
export function enumValue(spec: EnumSpec, text: string): number | undefined {
  const found = spec.cases.find(({ keyword }) => keyword === text);
  if (found || !spec.separator) return found?.value;
  let bits = 0n;
  for (const part of text.split(/[|,]/)) {
    const flag = spec.cases.find(({ keyword }) => keyword === part.trim());
    if (!flag) return undefined;
    bits |= BigInt(flag.value);
  }
  return Number(bits);
}

/** A case that groups several bits stands for all of them. */
export function enumKeyword(spec: EnumSpec, value: number): string | undefined {
  const found = spec.cases.find((each) => each.value === value);
  if (found || !spec.separator) return found?.keyword;
  let rest = BigInt(value);
  const chosen = new Set<string>();
  for (const { keyword, value: bits } of spec.cases.toSorted((a, b) => bitCount(b.value) - bitCount(a.value))) {
    if (bits === 0 || (rest & BigInt(bits)) !== BigInt(bits)) continue;
    chosen.add(keyword);
    rest &= ~BigInt(bits);
  }
  if (rest !== 0n) return undefined;
  return keywordsOf(spec)
    .filter((keyword) => chosen.has(keyword))
    .join('|');
}

/** The one spelling of the value that `text` names. */
export function canonicalKeyword(spec: EnumSpec, text: string): string | undefined {
  const value = enumValue(spec, text);
  return value === undefined ? undefined : enumKeyword(spec, value);
}

export function enumAdvice(
  spec: EnumSpec,
  written?: string,
): { hint: string; meant?: string; keywords: readonly string[] } {
  const keywords = keywordsOf(spec);
  const meant = written && nearest(written, keywords);
  return meant
    ? { hint: `Did you mean '${meant}'?`, meant, keywords }
    : { hint: `The legal values are ${keywords.join(', ')}.`, keywords };
}

/** Reads an enum as a parameter or property. `listsCases` picks between MLIR's two wordings of the errors. */
export function enumReader(spec: EnumSpec, listsCases: boolean): (parser: Parser) => string {
  const keywords = keywordsOf(spec);
  const { separator } = spec;

  const readCase = (parser: Parser): string => {
    const known = parser.optionalKeyword(keywords);
    if (known !== undefined) return known;
    const at = parser.start;
    const written = parser.optionalKeyword() ?? parser.optionalString();
    if (written === undefined) {
      const message = listsCases ? 'expected valid keyword or string' : `expected keyword for ${spec.summary}`;
      parser.failCustom(message, enumAdvice(spec));
    }
    return (
      canonicalKeyword(spec, written) ??
      parser.failCustom(unknownCase(spec, listsCases, written), {
        at,
        code: 'invalid-attribute',
        ...enumAdvice(spec, written),
      })
    );
  };
  if (!separator) return readCase;

  // Outside an enum's own wrapper, a comma may just as well start the next parameter.
  const continues = (parser: Parser): boolean => {
    if (!parser.is(separator)) return false;
    const mark = parser.mark();
    parser.advance();
    if (listsCases || separator === '|' || keywords.includes(parser.spelling)) return true;
    parser.rewind(mark);
    return false;
  };
  return (parser) => {
    let text = readCase(parser);
    while (continues(parser)) text += `|${readCase(parser)}`;
    return canonicalKeyword(spec, text) ?? text;
  };
}

function unknownCase(spec: EnumSpec, listsCases: boolean, written: string): string {
  const keywords = keywordsOf(spec);
  if (listsCases) return `expected ${spec.qualifiedName} to be one of: ${keywords.join(', ')}`;
  // MLIR's message prints a case that needs quotes twice, quoted and then bare. Lit tests match those words.
  const cases = keywords.map((keyword) => (/^[a-z_][\w$.]*$/i.test(keyword) ? keyword : `"${keyword}"${keyword}`));
  return `expected one of [${cases.join(', ')}] for ${spec.summary}, got: ${written}`;
}

const bitCount = (value: number): number => value.toString(2).replaceAll('0', '').length;
