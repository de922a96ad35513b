/** Kernel parameter names at launches, and result types that the syntax does not spell. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import type { Region } from '../../ir/region';
import type { Use } from '../../ir/value';
import { shorten } from '../../text/printable';
import { calleeOf, isLaunch } from '../navigation/callee';
import { touches } from '../ranges';
import { unspelledResults } from './unspelled-types';

export interface InlayHint {
  readonly kind: 'parameter' | 'type';
  readonly offset: number;
  readonly label: string;
}

export interface HintSwitches {
  readonly parameterNames: boolean;
  readonly resultTypes: boolean;
}

const LONGEST_TYPE = 60;
/** Some clients ask for the whole file. */
const MOST_HINTS = 10_000;

export function inlayHintsIn(analysis: Analysis, range: OffsetRange, switches: HintSwitches): InlayHint[] {
  const hints: InlayHint[] = [];
  if (!switches.parameterNames && !switches.resultTypes) return hints;
  const { chunks } = analysis;
  const [first, last] = [range.start, range.end].map((offset) => chunks.indexOf(analysis.chunkAt(offset)));
  for (const chunk of chunks.slice(first, last + 1)) {
    for (const op of opsIn(chunk.body, range)) {
      const types = switches.resultTypes ? resultTypes(analysis, op) : [];
      const names = switches.parameterNames && isLaunch(op) ? parameterNames(op) : [];
      for (const hint of [...types, ...names]) if (touches(range, hint.offset)) hints.push(hint);
      if (hints.length >= MOST_HINTS) return hints;
    }
  }
  return hints;
}

function* opsIn(region: Region, range: OffsetRange): Generator<Operation> {
  let item: Item | undefined = region.itemAt(range.start - region.start) ?? region.first;
  for (; item && item.start <= range.end; item = item.next) {
    if (!(item instanceof Operation) || item.end < range.start) continue;
    yield item;
    for (const inner of item.regions) yield* opsIn(inner, range);
  }
}

/** One hint for each name, which may stand for several results. */
function resultTypes(analysis: Analysis, op: Operation): InlayHint[] {
  const named = new Map(unspelledResults(analysis, op).map((result) => [result.name, result]));
  named.delete('');
  return [...named].map(([name, { focusEnd }]) => {
    const types = op.results.filter((result) => result.name === name).map(({ type }) => printType(type));
    const count = /^\s*:\s*\d+/.exec(analysis.buffer.slice(focusEnd, op.focusStart))?.[0] ?? '';
    const text = types.length > 1 ? `(${types.join(', ')})` : types[0];
    return { kind: 'type', offset: focusEnd + count.length, label: `: ${shorten(text, LONGEST_TYPE)}` };
  });
}

function parameterNames(launch: Operation): InlayHint[] {
  const parameters = calleeOf(launch)?.parameters ?? [];
  return kernelOperands(launch).flatMap(({ name, focusStart }, index): InlayHint[] => {
    const parameter = parameters[index]?.name;
    if (!parameter || parameter === name) return [];
    return [{ kind: 'parameter', offset: focusStart, label: `${parameter.slice(1)}:` }];
  });
}

function kernelOperands(launch: Operation): readonly Use[] {
  if (!launch.isParsed) return [];
  try {
    return launch.operandGroup(launch.definition?.declares('kernelOperands') ? 'kernelOperands' : 'operands');
  } catch (thrown) {
    // A generic op may lack its segment sizes.
    if (thrown === NOT_UNDERSTOOD) return [];
    throw thrown;
  }
}
