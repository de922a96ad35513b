/**
 * Brings the C++ fragments in ODS to one spelling, so that short patterns recognise them in every release. The normal
 * form has no casts, spaces or `mlir::`, and reads from the subject outwards:
 * `::llvm::isa<::mlir::IndexType>(::llvm::cast<ShapedType>($_self).getElementType())` becomes
 * `$_self.getElementType().isa<IndexType>()`.
 */

import type { TableGenRecord } from './records';

const CAST_CALL = /(?<![.\w])(?:static_)?cast<[\w:]+>\(/g;
const FREE_FUNCTION_CALL =
  /(?<![.\w:])(?:LLVM::)?(isa<[\w:,]+>|getElementTypeOrSelf|getVectorElementType|is(?:Compatible\w*|Loadable|ScalableVector)Type|isStrided)\(/g;
const ELEMENT_LAMBDA = /\[\]\(Type elementType\)\{/g;

export function normalize(code: string): string {
  let text = stripNamespaces(code)
    .replace(/("(?:\\.|[^"\\])*")|(?<=\w)(\s+)(?=\w)|\s+/g, (_, literal, gap) => literal ?? (gap ? ' ' : ''))
    .replace(/\.cast<[\w:]+>\(\)/g, '');
  text = rewriteGroups(text, CAST_CALL, (argument, rest) => argument + rest);
  text = rewriteGroups(text, FREE_FUNCTION_CALL, (argument, rest, name) => `${argument}.${name}()${rest}`);
  return rewriteGroups(text, ELEMENT_LAMBDA, (body, rest) => {
    const end = closingBracket(rest, 0);
    const inlined = body.replace(/^return\b ?|;$/g, '').replace(/\belementType\b/g, () => rest.slice(1, end));
    return `(${inlined})${rest.slice(end + 1)}`;
  });
}

/** Drops `mlir::`, `llvm::` and a leading `::` from every name. */
export function stripNamespaces(code: string): string {
  return code.replace(/(?<![\w>])::/g, '').replace(/\b(?:mlir|llvm)(?:::|$)/g, '');
}

/** The C++ condition that a `Pred` record stands for. */
export function conditionOf(predicate: TableGenRecord | undefined): string {
  if (predicate === undefined) return 'true';
  if (predicate.is('CPred')) return predicate.string('predExpr') ?? '';
  const children = predicate.records('children').map(conditionOf);
  const grouped = children.map((child) => `(${child})`);
  switch (predicate.record('kind')?.name) {
    case 'PredCombinerAnd':
      return grouped.join('&&') || 'true';
    case 'PredCombinerOr':
      return grouped.join('||') || 'false';
    case 'PredCombinerNot':
      return `!${grouped[0]}`;
    case 'PredCombinerConcat':
      return `${predicate.string('prefix')}${children[0]}${predicate.string('suffix')}`;
    case 'PredCombinerSubstLeaves':
      return substituteLeaves(predicate);
    default:
      return predicate.name;
  }
}

/** Splits at each `separator` that is outside all brackets and string literals. */
export function splitTopLevel(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let offset = 0; offset < text.length; offset++) {
    if (text.startsWith(separator, offset)) {
      parts.push(text.slice(start, offset));
      start = offset + separator.length;
      offset = start - 1;
    } else if ('([{"'.includes(text[offset])) {
      offset = closingBracket(text, offset);
    }
  }
  return [...parts, text.slice(start)];
}

export function stripParentheses(text: string): string {
  const enclosed = text.startsWith('(') && closingBracket(text, 0) === text.length - 1;
  return enclosed ? stripParentheses(text.slice(1, -1)) : text;
}

function substituteLeaves(predicate: TableGenRecord): string {
  const pattern = predicate.string('pattern') ?? '';
  const replacement = predicate.string('replacement') ?? '';
  return conditionOf(predicate.records('children')[0]).replaceAll(pattern, () => replacement);
}

/** The offset of the bracket or quote that closes the one at `open`, or the length of the text. */
function closingBracket(text: string, open: number): number {
  const inString = text[open] === '"';
  for (let offset = open + 1; offset < text.length; offset++) {
    const character = text[offset];
    if (inString ? character === '"' : ')]}'.includes(character)) return offset;
    if (inString && character === '\\') offset++;
    else if (!inString && '([{"'.includes(character)) offset = closingBracket(text, offset);
  }
  return text.length;
}

/**
 * Replaces each match of `opening`, which ends in a bracket, and all that follows it. Going from the last to the first
 * rewrites inner groups before the ones around them.
 */
function rewriteGroups(
  text: string,
  opening: RegExp,
  rewrite: (inside: string, rest: string, captured: string) => string,
): string {
  let result = text;
  for (const match of [...text.matchAll(opening)].reverse()) {
    const open = match.index + match[0].length - 1;
    const close = closingBracket(result, open);
    result = result.slice(0, match.index) + rewrite(result.slice(open + 1, close), result.slice(close + 1), match[1]);
  }
  return result;
}
