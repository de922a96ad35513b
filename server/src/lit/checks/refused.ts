/** The directives on which FileCheck fails whatever its input is. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { nearest } from '../../text/nearest';
import type { CheckCommand, CheckCommands } from './commands';
import { type Comment, type Directive, directivesIn, patternText } from './directives';
import { at, type CheckFinding, finding, guess, type Repair, repair } from './finding';
import type { CaptureName, SyntaxFault } from './syntax';

const FOLLOWERS = ['NEXT', 'SAME', 'EMPTY'];
/** Each costs a search for the name that was meant. */
const MOST_UNDEFINED = 100;
/** The likely inside of a regex or capture whose end was lost. */
const LIKELY_REGEX = /^(?:(?:\.|\\.|\[[^\]]+\]|\([^()]*\))[*+?]*)+/;
const LIKELY_NAME = /^#?\$?[A-Za-z_]\w*(?::|(?![\w,]|\], *\[)|(?=, *%))/;

export function refusedDirectives(comments: readonly Comment[], { all }: CheckCommands): CheckFinding[] {
  const byPlace = new Map<number, CheckFinding>();
  const seen = new Set<string>();
  for (const command of all) {
    const { prefixes, commentPrefixes, defined, isScoped, isCertain, words } = command;
    const key = JSON.stringify([prefixes, commentPrefixes, defined, isScoped, isCertain]);
    if (words[0].text === 'not' || seen.has(key)) continue;
    seen.add(key);
    const directives = directivesIn(comments, new Set(prefixes), commentPrefixes);
    const found = directives.flatMap((directive) => faultOf(directive) ?? []);
    const inOrder = isCertain ? [...followsNothing(directives), ...undefinedCaptures(directives, command)] : [];
    for (const each of [...inOrder, ...found]) byPlace.set(each.diagnostic.start, each);
  }
  return [...byPlace.values()];
}

const headOf = ({ comment, head, from }: Directive): OffsetRange => ({ start: comment.start + head.start, end: from });

function asPlain(directive: Directive): Repair {
  const { start } = headOf(directive);
  const { head, prefix } = directive;
  return repair(`Replace '${head.word}' with '${prefix}'`, { start, end: start + head.word.length }, prefix);
}

function faultOf(directive: Directive): CheckFinding | undefined {
  const { comment, head, from, prefix, suffix, pattern } = directive;
  if (pattern.fault) return syntaxFinding(directive, pattern.fault);
  if ((from === comment.end) !== (suffix === 'EMPTY')) {
    const range = headOf(directive);
    if (suffix === 'EMPTY')
      return finding('invalid-check', range, `'${head.word}' takes no pattern`, guess(asPlain(directive)));
    const change = repair(`Match an empty line with '${prefix}-EMPTY'`, range, `${prefix}-EMPTY:`);
    return finding('invalid-check', range, `'${head.word}' has no pattern`, guess(change));
  }
  if (suffix !== 'LABEL' || pattern.variables.length === 0) return undefined;
  const [{ start, end }] = pattern.variables;
  const text = patternText(directive);
  // The label keeps the words before the one with the capture.
  const cut = Math.max(text.lastIndexOf(' ', start), text.lastIndexOf('(', start)) + 1;
  const kept = text.slice(0, cut).trimEnd();
  const canSplit = kept !== '' && kept.lastIndexOf('{{') <= kept.lastIndexOf('}}');
  const gap = { start: from + kept.length, end: from + cut };
  const split = repair(
    `Move the rest to a '${prefix}-SAME' line`,
    gap,
    `\n${comment.value.text.slice(0, head.start)}${prefix}-SAME: `,
  );
  const message = `'${head.word}' cannot define or use a capture`;
  return finding(
    'invalid-check',
    { start: from + start, end: from + end },
    message,
    ...(canSplit ? [split] : []),
    asPlain(directive),
  );
}

function syntaxFinding(directive: Directive, { kind, start, end }: SyntaxFault): CheckFinding {
  const { from } = directive;
  const range = { start: from + start, end: from + end };
  const opening = { start: range.start, end: range.start + 2 };
  const rest = patternText(directive).slice(start + 2);
  const close = (length: number, bracket: string): Repair => {
    const missing = rest[length] === bracket ? bracket : bracket + bracket;
    return repair(`Close it with '${bracket}${bracket}'`, at(opening.end + length), missing);
  };
  const regexLength = (offset: number): number => LIKELY_REGEX.exec(rest.slice(offset))?.[0].length ?? 0;
  if (kind === 'unclosed-regex') {
    const closing = regexLength(0) > 0 ? [close(regexLength(0), '}')] : [];
    const plain = repair("Match '{{' as plain text", opening, '{{[{][{]}}');
    return finding('invalid-check', range, "this '{{' has no '}}'", ...closing, guess(plain));
  }
  const plain = repair("Match '[[' as plain text", opening, '{{\\[\\[}}');
  const name = kind === 'unclosed-capture' ? LIKELY_NAME.exec(rest)?.[0] : undefined;
  if (!name) return finding('invalid-check', range, "'[[' starts a capture, but no capture's name follows", plain);
  const length = name.length + (name.endsWith(':') ? regexLength(name.length) : 0);
  return finding('invalid-check', range, "this '[[' has no ']]'", close(length, ']'), guess(plain));
}

function followsNothing(directives: readonly Directive[]): CheckFinding[] {
  const first = directives.find(({ suffix }) => suffix !== 'DAG' && suffix !== 'NOT');
  if (!first || !FOLLOWERS.includes(first.suffix)) return [];
  const message = `'${first.head.word}' has no '${first.prefix}' line before it to follow`;
  const { start } = headOf(first);
  const asRegex = repair('Match any empty line', { start, end: first.comment.end }, `${first.prefix}: {{^$}}`);
  return [finding('invalid-check', headOf(first), message, first.suffix === 'EMPTY' ? asRegex : asPlain(first))];
}

function undefinedCaptures(directives: readonly Directive[], command: CheckCommand): CheckFinding[] {
  const defined = new Set(command.defined);
  const findings: CheckFinding[] = [];
  /** A `-NOT` is tried after the match that follows it, and so sees what that defines. */
  let waiting: [Directive, CaptureName][] = [];
  const judge = ([directive, use]: [Directive, CaptureName]): void => {
    if (!defined.has(use.name) && findings.length < MOST_UNDEFINED)
      findings.push(undefinedCapture(directive, use, defined));
  };
  for (const directive of directives) {
    const { suffix, pattern } = directive;
    for (const name of pattern.names) {
      if (name.isDefinition) defined.add(name.name);
      else if (suffix === 'NOT') waiting.push([directive, name]);
      else if (suffix !== 'LABEL') judge([directive, name]);
    }
    if (suffix === 'NOT' || suffix === 'DAG') continue;
    waiting.forEach(judge);
    waiting = [];
    if (suffix !== 'LABEL' || !command.isScoped) continue;
    for (const name of defined) if (name[0] !== '$' && !command.defined.includes(name)) defined.delete(name);
  }
  waiting.forEach(judge);
  return findings;
}

function undefinedCapture(directive: Directive, use: CaptureName, defined: ReadonlySet<string>): CheckFinding {
  const { name, isNumeric } = use;
  const range = { start: directive.from + use.start, end: directive.from + use.end };
  const latestFirst = [...defined].reverse();
  const meant = latestFirst.find((each) => each.toLowerCase() === name.toLowerCase()) ?? nearest(name, latestFirst);
  const repairs = meant ? [repair(`Replace '${name}' with '${meant}'`, range, meant)] : [];
  if (/\[#?$/.test(patternText(directive).slice(use.start - 2, use.start)) && patternText(directive)[use.end] === ']')
    repairs.push(guess(repair(`Define '${name}' here`, at(range.end), isNumeric ? ':' : ':.*')));
  return finding('undefined-capture', range, `the capture '${name}' is not defined here`, ...repairs);
}
