/** Has FileCheck's lines follow the ops that were renamed. */
import { checkPatternsIn } from '../../lit/filecheck';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit } from '../fixes/fix';

/** A regular expression or a capture, which is skipped, or else a word. */
const WORD = /\{\{.*?\}\}|\[\[.*?\]\]|(?<![\w.$%@#!^-])[a-z_]\w*(?:\.\w+)*/g;
/** A name without a dialect is an op's only at the start of a line or after the results. */
const STARTS_OP = /(?:^|(?:%\S+|\]\]|\}\}|^)\s*=)\s*$/;
/** Inside a function, these are still printed without their dialect. */
const STILL_BARE = /^func\.(?:return|call|call_indirect|constant)$/;

/** `names` has the new names by the old ones, in full. */
export function checkLineEdits(buffer: TextBuffer, names: ReadonlyMap<string, string>): Edit[] {
  if (names.size === 0) return [];
  return checkPatternsIn(buffer, { start: 0, end: buffer.length }).flatMap(({ start, end }) => {
    const pattern = buffer.slice(start, end);
    return Array.from(pattern.matchAll(WORD)).flatMap(({ 0: word, index }) => {
      const isBare = !word.includes('.');
      const text = isBare ? (names.get(`std.${word}`) ?? names.get(`builtin.${word}`)) : names.get(word);
      if (!text || (isBare && (STILL_BARE.test(text) || !STARTS_OP.test(pattern.slice(0, index))))) return [];
      return { start: start + index, end: start + index + word.length, text };
    });
  });
}
