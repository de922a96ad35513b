/** The comments that were meant for FileCheck, and that it passes over. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { nearest } from '../../text/nearest';
import { type CheckCommands, COMMENT_PREFIXES, DEFAULT_PREFIX } from './commands';
import { type Comment, directivesIn, SUFFIXES, splitSuffix } from './directives';
import { at, type CheckFinding, finding, guess, type Repair, repair } from './finding';

/** A comment's first word, and what stands where its colon belongs. */
const FIRST_WORD = /^(\/\/[/\s]*)([A-Za-z][\w-]*)(\{LITERAL\})?(\s*:(?!:)|:|;|(?=\s|$|[%{[]))/;
/** The ways in which people switch a line off, or leave a note. */
const SWITCHED_OFF =
  /DISABLE|TODO|FIXME|SKIP|IGNORE|BROKEN|DONT|XFAIL|FUTURE|^(?:NO|COM[-_]|NOTE)|(?:^|[-_])(?:OFF|OLD|NO|X+)(?:$|[-_])|^(?:X+|[A-Z]_?)CHECK|CHECK(?:X+|_)(?:$|-)|^HECK|^C[-_]HECK/i;
const PROSE =
  /^\s+(?:(?:that|the|this|these|an?|is|are|was|we|it|and|or|to|of|in|on|with|for|if|whether|lines?|directives?|does|can|will|should)\s+[a-z`'"]|[A-Za-z][a-z]*(?:,? [A-Za-z][a-z']*){3})/i;
const BAD_MODIFIER = /^\{(\w+)\}(-[A-Z]+)?:/;
const IR = /%[\w[{]|\{\{|\[\[|@\w|\w\.\w+ .{0,200}:/;

interface Unused {
  readonly first: OffsetRange;
  lines: number;
  isDirective: boolean;
}

export function ignoredDirectives(comments: readonly Comment[], commands: CheckCommands): CheckFinding[] {
  const { all, enabled, mentioned, mayHidePrefixes } = commands;
  const known = new Set([...enabled, ...mentioned]);
  const commentPrefixes = [...COMMENT_PREFIXES, ...all.flatMap((command) => command.commentPrefixes)];
  const read = directivesIn(comments, new Set([...known, ...commentPrefixes]), []);
  const meanings = new Map<string, string | undefined>();
  const unused = new Map<string, Unused>();
  const findings: CheckFinding[] = [];
  let next = 0;
  for (const comment of comments) {
    if (read[next]?.comment === comment) {
      next++;
      continue;
    }
    const { text } = comment.value;
    const [whole, lead, word, modifier = '', colon] = FIRST_WORD.exec(text) ?? [];
    if (!whole) continue;
    const range = { start: comment.start + lead.length, end: comment.start + lead.length + word.length };
    const { prefix, suffix } = splitSuffix(word);
    const rest = text.slice(whole.length);
    if (known.has(prefix) || known.has(word)) {
      const modified = colon ? null : BAD_MODIFIER.exec(modifier + rest);
      const gap = { start: range.end + modifier.length, end: comment.start + whole.length };
      if (modified) findings.push(badModifier(word, range, modified));
      else if (colon || isPattern(word, rest)) findings.push(lostColon(word, range, gap, rest));
      continue;
    }
    if (colon !== ':' || SWITCHED_OFF.test(word)) continue;
    if (!meanings.has(word)) meanings.set(word, meantBy(word, known));
    const meant = meanings.get(word);
    const isNamedLikeCheck = /(?:^|[-_])CHECK/.test(prefix);
    if (meant && (isNamedLikeCheck || suffix || meant.includes(DEFAULT_PREFIX) || IR.test(rest))) {
      const message = `FileCheck does not read '${word}'; did you mean '${meant}'?`;
      const change = repair(`Replace '${word}' with '${meant}'`, range, meant);
      // A project's own prefixes are often alike, so the slip may be in the RUN line.
      const isSure = [DEFAULT_PREFIX, word.slice(0, splitSuffix(meant).prefix.length)].includes(
        splitSuffix(meant).prefix,
      );
      findings.push(finding('ignored-check', range, message, isSure ? change : guess(change)));
    } else {
      const entry = unused.get(prefix) ?? { first: range, lines: 0, isDirective: false };
      unused.set(prefix, entry);
      entry.lines++;
      entry.isDirective ||= isNamedLikeCheck || (suffix !== '' && prefix === prefix.toUpperCase());
    }
  }
  for (const [prefix, { first, lines, isDirective }] of mayHidePrefixes ? [] : unused) {
    if (!isDirective) continue;
    const message = `no RUN line enables the prefix '${prefix}', so ${lines === 1 ? 'this line checks' : `its ${lines} lines check`} nothing`;
    findings.push(finding('unused-check-prefix', first, message, ...enabling(prefix, commands)));
  }
  return findings;
}

/** Whether the text after a prefix is a pattern, and not a sentence about the prefix. */
function isPattern(word: string, rest: string): boolean {
  const { suffix } = splitSuffix(word);
  if (rest === '') return suffix === 'EMPTY';
  if (!suffix && !word.includes(DEFAULT_PREFIX)) return IR.test(rest) && !PROSE.test(rest);
  return !PROSE.test(rest) || /\{\{|%\[\[/.test(rest);
}

function lostColon(word: string, range: OffsetRange, gap: OffsetRange, rest: string): CheckFinding {
  const message = `FileCheck does not read '${word}' without a colon right after it`;
  const [spaced, suffix] = /^\s+-?([A-Z]+):/.exec(rest) ?? [];
  const change =
    spaced && SUFFIXES.includes(suffix)
      ? repair(`Write '${word}-${suffix}:'`, { start: gap.start, end: gap.end + spaced.length }, `-${suffix}:`)
      : repair(`Write '${word}:'`, gap, ':');
  return finding('ignored-check', range, message, change);
}

function badModifier(word: string, range: OffsetRange, [written, name, suffix = '']: RegExpExecArray): CheckFinding {
  const isLiteral = name.toUpperCase() === 'LITERAL' || nearest(name.toUpperCase(), ['LITERAL']);
  const meant = `${word}${suffix}${isLiteral ? '{LITERAL}' : ''}:`;
  const whole = { start: range.start, end: range.end + written.length };
  const message = `FileCheck does not read '${word}${written}'; did you mean '${meant}'?`;
  return finding('ignored-check', whole, message, repair(`Write '${meant}'`, whole, meant));
}

/** The directive that a word is one slip away from. */
function meantBy(word: string, prefixes: ReadonlySet<string>): string | undefined {
  const count = /\d+$/.exec(word)?.[0];
  const suffixes = [...SUFFIXES, ...(count ? [`COUNT-${count}`] : [])];
  const upper = word.toUpperCase();
  const { prefix: written, suffix } = splitSuffix(word);
  // Suffixes do not combine.
  const inner = splitSuffix(written);
  if (inner.suffix && prefixes.has(inner.prefix)) return `${inner.prefix}-${inner.suffix === 'NOT' ? 'NOT' : suffix}`;
  for (const prefix of prefixes) {
    if (!word.startsWith(prefix) || suffix) continue;
    const tail = upper
      .slice(prefix.length)
      .replace(/^[-_]+/, '')
      .replace('_', '-');
    const meant = suffixes.includes(tail) ? tail : nearest(tail, suffixes, tail.length > 4 ? 2 : 1);
    if (meant) return `${prefix}-${meant}`;
    if (tail === 'LITERAL') return `${prefix}{LITERAL}`;
    if (tail === 'COUNT' || /^-+$/.test(word.slice(prefix.length))) return prefix;
  }
  // `Check:` starts a sentence, and prefixes that differ in a digit or are short differ on purpose.
  if (!suffix && /^.[a-z]*$/.test(word)) return undefined;
  const digits = (name: string): string => name.replace(/\D/g, '');
  const candidates = [...prefixes].filter((prefix) => prefix.length > 4 && digits(prefix) === digits(written));
  const meant = candidates.find((prefix) => prefix === written.toUpperCase()) ?? nearest(written, candidates, 1);
  return meant && (suffix ? `${meant}-${suffix}` : meant);
}

function enabling(prefix: string, { all, stages }: CheckCommands): Repair[] {
  const command = all.findLast(({ isCertain }) => isCertain);
  const title = `Enable '${prefix}' in the RUN line`;
  if (command) {
    const { words, prefixWord } = command;
    const option = prefixWord ? `--check-prefix=${prefix}` : `--check-prefixes=${DEFAULT_PREFIX},${prefix}`;
    return [guess(repair(title, at(words[words.length - 1].end), ` ${option}`))];
  }
  const last = stages.at(-1) ?? [];
  if (last.length === 0 || all.length > 0 || last.some(({ isOperator }) => isOperator)) return [];
  const option = prefix === DEFAULT_PREFIX ? '' : ` --check-prefix=${prefix}`;
  return [guess(repair(title, at(last[last.length - 1].end), ` | FileCheck %s${option}`))];
}
