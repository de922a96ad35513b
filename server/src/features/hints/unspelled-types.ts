/** Which of an op's results have a type that a reader cannot see in its text. */

import { tokensIn, type WrittenToken } from '../../analysis/written-tokens';
import type { Analysis } from '../../document/analysis';
import { AliasMention } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { UNKNOWN } from '../../ir/types';
import type { Value } from '../../ir/value';
import type { OpSpec } from '../../ods/schema';
import { type FormatElement, parseFormat } from '../../syntax/format/grammar';

/** Longer text is mostly the data of a constant, which has its type after it. */
const LONGEST_TEXT = 4096;

const writtenBySpec = new WeakMap<OpSpec, boolean>();

export function unspelledResults({ rules, buffer }: Analysis, op: Operation): Value[] {
  const spec = op.form === 'custom' && op.results.length > 0 ? rules.op(op.name)?.spec : undefined;
  if (!spec || writesEveryResultType(spec)) return [];
  const stretches = [
    [op.focusEnd, op.regions[0]?.start ?? op.end],
    [op.regions.at(-1)?.end ?? op.end, op.end],
  ];
  if (stretches.some(([start, end]) => end - start > LONGEST_TEXT)) return [];
  const text = stretches.map(([start, end]) => buffer.slice(start, Math.max(start, end))).join('\n');
  const words = outerWords(stretches.flatMap(([start, end]) => [...tokensIn(buffer, { start, end })]));
  const aliased = op.mentions.filter((each) => each instanceof AliasMention && words.has(each.name));
  return op.results.filter(({ type }) => {
    if (type === UNKNOWN) return false;
    const isEchoed = op.operands.length === 0 || op.operands.some((operand) => operand.type === type);
    if (aliased.length > 0 && (isEchoed || !spec.assemblyFormat)) return false;
    const printed = printType(type);
    const [head] = printed.split('<');
    if (head.startsWith('(')) return false;
    if (!words.has(head)) return true;
    // `vector<4xf32>` does not spell the `vector<4xi1>` of a comparison. A memref's layout has many spellings.
    return type.kind !== 'memref' && head !== printed && !isEchoed && !squeezed(text).includes(squeezed(printed));
  });
}

function writesEveryResultType(spec: OpSpec): boolean {
  let isWritten = writtenBySpec.get(spec);
  if (isWritten === undefined) {
    const typed = parseFormat(spec.assemblyFormat ?? '').flatMap(typedNames);
    isWritten = typed.includes('results') || spec.results.every(({ name }) => typed.includes(name));
    writtenBySpec.set(spec, isWritten);
  }
  return isWritten;
}

/** What a format gives the types of. A custom directive may well imply those that it is handed. */
function typedNames(element: FormatElement): string[] {
  if (element.kind === 'optional') return [...element.present, ...element.absent].flatMap(typedNames);
  if (element.kind !== 'directive') return [];
  if (element.name === 'qualified') return element.arguments.flatMap(typedNames);
  return element.arguments.flatMap((each) => ('name' in each ? [each.name] : []));
}

/** Those outside angle brackets: the `f32` of `memref<4xf32>` is no type of its own. */
function outerWords(tokens: readonly WrittenToken[]): Set<string> {
  const words = new Set<string>();
  let depth = 0;
  for (const { text: token } of tokens) {
    if (token === '<') depth++;
    else if (token === '>') depth--;
    else if (depth <= 0) words.add(token);
  }
  return words;
}

const squeezed = (text: string): string => text.replace(/\s/g, '');
