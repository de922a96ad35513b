/** Runs a spelling step over a text. */
import type { Analysis } from '../../document/analysis';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import { Parser, SyntaxFailure } from '../../syntax/parser';
import { TextBuffer } from '../../text/text-buffer';
import { applyEdits, type Edit } from '../fixes/fix';
import type { SpellingStep } from './step';

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*/g;
const BRACKET = /"(?:[^"\\\n]|\\.)*"|->|[<>]=(?=\s*[-\w(])|[<>]/g;

export interface SpellingContext {
  /** Of the text before the boundary. */
  readonly analysis: Analysis;
  /** Where an offset of the text was in that analysis. */
  oldOffset(offset: number): number;
  leave(offset: number, reason: string): void;
}

export function spellingEdits(text: string, step: SpellingStep, context: SpellingContext, from = 0): Edit[] {
  const pattern = new RegExp(step.pattern, `${step.pattern.flags.replace('g', '')}g`);
  const skipped = text.matchAll(STRING_OR_COMMENT);
  const edits: Edit[] = [];
  let skip: RegExpExecArray | undefined;
  let code: string | undefined;
  if (pattern.test(text)) {
    code = text.replace(STRING_OR_COMMENT, (found) => (found[0] === '"' ? found : ' '.repeat(found.length)));
    skip = skipped.next().value;
  }
  pattern.lastIndex = from;
  for (let groups = code && pattern.exec(code); code && groups; groups = pattern.exec(code)) {
    const start = groups.index;
    if (groups[0] === '') pattern.lastIndex++;
    while (skip && skip.index + skip[0].length <= start) skip = skipped.next().value;
    if (skip && skip.index < start) continue;
    const end = groups[0].endsWith('<') ? closerAfter(code, start + groups[0].length) : start + groups[0].length;
    if (end === undefined) continue;
    const written = text.slice(start, end);
    const read = <T>(parse: (parser: Parser) => T) => readOld(written, context, start, parse);
    const result = step.respell(written, {
      analysis: context.analysis,
      groups,
      type: () => read((parser) => parser.optionalType()),
      attribute: () => read((parser) => parser.attribute()),
    });
    if (typeof result === 'object') context.leave(start, result.left);
    if (typeof result !== 'string' || result === written) continue;
    const inner = { analysis: context.analysis, oldOffset: () => context.oldOffset(start), leave: () => {} };
    const nested =
      groups[0].endsWith('<') && result.includes('<')
        ? spellingEdits(result, step, inner, result.indexOf('<') + 1)
        : [];
    edits.push({ start, end, text: applyEdits(result, nested) });
    pattern.lastIndex = Math.max(end, pattern.lastIndex);
  }
  return edits;
}

/** Just past the `>` that closes a `<` before `from`. */
function closerAfter(code: string, from: number): number | undefined {
  let depth = 1;
  BRACKET.lastIndex = from;
  for (let found = BRACKET.exec(code); found; found = BRACKET.exec(code)) {
    depth += Number(found[0] === '<') - Number(found[0] === '>');
    if (depth === 0) return BRACKET.lastIndex;
  }
  return undefined;
}

function readOld<T>(text: string, context: SpellingContext, at: number, parse: (parser: Parser) => T): T | undefined {
  const { analysis } = context;
  const { aliases } = analysis.chunkAt(context.oldOffset(at));
  const aliasValue = (name: string) => aliases.get(name)?.definitions[0]?.value;
  const parser = new Parser(new TextBuffer(text), text.length, analysis.rules, aliasValue);
  try {
    parser.jumpTo(0);
    return parse(parser);
  } catch (failure) {
    if (failure instanceof SyntaxFailure || failure === NOT_UNDERSTOOD) return undefined;
    throw failure;
  }
}
