/** Reads passes as `mlir-opt` takes them: as flags, or in the nested form of `--pass-pipeline`. */
import { expanded } from './passes';
import type { Pass } from './pipeline';

const FLAG = /^--?([a-z][\w-]*)(?:=(.*))?$/is;
/** The flags of the driver, which name no pass. */
const DRIVER_FLAG =
  /^(?:o|mlir-.*|verify-.*|split-input-file|output-split-marker|allow-unregistered-dialect|debug(?:-only)?|emit-bytecode.*|dump-pass-pipeline|load-.*-plugin|no-implicit-module)$/;
/** The word after one of these is its value. */
const TAKES_NEXT = /^(?:--?(?:o|p|pass-pipeline)|[\d&]?>>?)$/;
const INPUT = /^(?:%\/?s|[-<]|\d?>&\d)$/;
const OPTION = /([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|\{([^}]*)\}|(\S*)))?/g;
const NAME = /[^\s,(){}]+/y;
const DEEPEST_NESTING = 32;

/** A pass of which nothing is known, so that it may do anything. */
export const opaquePass = (name: string): Pass => ({ name, options: {}, anchors: [] });

/** Of the words after the program's name, without their quotes. */
export function passesOfArguments(words: readonly string[]): Pass[] {
  const passes: Pass[][] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    const next = TAKES_NEXT.test(word) ? words[++at] : undefined;
    const [, name, value = next ?? ''] = FLAG.exec(word) ?? [];
    if (name === 'pass-pipeline' || name === 'p') passes.push(passesOfText(value) ?? [opaquePass(value)]);
    else if (name === undefined) {
      // A substitution may stand for any passes.
      if (next === undefined && !INPUT.test(word)) passes.push([opaquePass(word)]);
    } else if (!DRIVER_FLAG.test(name)) passes.push(expanded({ name, options: optionsOf(value), anchors: [] }));
  }
  return passes.flat();
}

/** Of a text such as `builtin.module(gpu.module(convert-gpu-to-nvvm{index-bitwidth=32}))`. Undefined if malformed. */
export function passesOfText(text: string): Pass[] | undefined {
  const passes: Pass[] = [];
  const open: string[] = [];
  let at = 0;
  const skipSpace = (): void => {
    while (/\s/.test(text.charAt(at))) at++;
  };
  for (skipSpace(); at < text.length; skipSpace()) {
    if (text[at] === ',' || text[at] === ')') {
      if (text[at++] === ')' && open.pop() === undefined) return undefined;
      continue;
    }
    NAME.lastIndex = at;
    const name = NAME.exec(text)?.[0];
    if (!name) return undefined;
    at += name.length;
    skipSpace();
    if (text[at] === '(') {
      if (open.push(name) > DEEPEST_NESTING) return undefined;
      at++;
      continue;
    }
    const end = text[at] === '{' ? endOfBraces(text, at) : at;
    if (end === undefined) return undefined;
    const anchors = open.filter((anchor) => anchor !== 'builtin.module' && anchor !== 'any');
    passes.push(...expanded({ name, options: optionsOf(text.slice(at + 1, end - 1)), anchors }));
    at = end;
  }
  return open.length === 0 ? passes : undefined;
}

function endOfBraces(text: string, start: number): number | undefined {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}

const optionsOf = (text: string): Pass['options'] =>
  Object.fromEntries(
    Array.from(text.matchAll(OPTION), ([, key, ...values]) => [
      key,
      values.find((each) => each !== undefined) ?? 'true',
    ]),
  );
