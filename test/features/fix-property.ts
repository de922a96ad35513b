/** What every quick fix must do, and the mistakes to try it on. */
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { analyse } from '../support/check';

/** Each fix for a text, with whether its diagnostic is still there, in any words, once it is applied. */
export function tryFixes(text, release = 22) {
  return fixesIn(analyse(text, release), { start: 0, end: text.length }).map((fix) => {
    const { start, code, message } = fix.diagnostic;
    const fixed = applyEdits(text, fix.edits);
    const moved = fix.edits
      .filter(({ end }) => end <= start)
      .reduce((at, edit) => at + edit.text.length - (edit.end - edit.start), start);
    const isRenaming = fix.title.startsWith('Replace') && code !== 'syntax-error';
    const remains = analyse(fixed, release)
      .diagnostics()
      .some(
        (each) =>
          each.start === moved &&
          each.code === code &&
          (each.message === message || (isRenaming && code.startsWith('un'))),
      );
    return { ...fix, fixed, remains };
  });
}

const misspell = (word, below) => {
  const at = 1 + below(word.length - 1);
  return word.slice(0, at) + ['', 'q', `${word[at]}q`][below(3)] + word.slice(at + 1);
};

const MISTAKES = [
  [/[%@^#!]\w+/g, misspell],
  [/[a-z][\w.]+/g, misspell],
  [/\^\w+/g, misspell],
  [/\b(?:[if]32|index)\b/g, () => 'i16'],
  [/^.*(?:return|yield|terminator|cf\.br).*\n/gm, () => ''],
  [/gpu\.(?:return|terminator)/g, () => 'func.return'],
  [/ kernel\b| attributes \{gpu\.container_module\}|@\w+::/g, () => ''],
] as const;

export function mutate(text, below) {
  const [pattern, change] = MISTAKES[below(MISTAKES.length)];
  const matches = [...text.matchAll(pattern)];
  const match = matches[below(matches.length)];
  return match
    ? text.slice(0, match.index) + change(match[0], below) + text.slice(match.index + match[0].length)
    : text;
}
